/** A sheet story with a little of everything. The fixture of a saved game names its pages and variables. */
export const market = `---
title: Market
state: sheet
vars:
  gold: { start: 3, min: 0, max: 9 }
  bill: { start: 0, min: 0, max: 12 }
  name: Kit
  lit: false
  bag: [knife]
---

## Yard

{Morning.|Noon.|Night.} A cart[^cart] stands here.

[^cart]: It has *one* wheel.

{ask name "Your name?"}

Well met, {name}.

- [Shop](#shop)
- [Gate](#gate)
- [Notes](#notes)

## Shop

Welcome, {name}. You have {gold} coins, and {bag}.

- {once} {needs gold >= 2} [Buy rope](#shop) {set gold -= 2, bag += "old rope", bag += "knife"}
- [Drink](#café)
- [Notes](#notes)

## Café

{set bill = 2d6}

The bill is {bill}.

{if bill > gold}

You wash up. {set gold = 0}

{if "knife" in bag}You cut your thumb.{else}It takes an hour.{end}

{else}

You pay.

{end}

- [Home](#home)

## Gate

{if lit}Rattled.{end}

{puzzle unscramble}

- {solved} [Through](#home)
- [Rattle](#gate) {set lit = true}
- {answer "salt"} [Call out](#home)

## Notes

Gold {gold}, {name}, {bag}, {lit}, {visited("Shop")}, {visits("Yard") > 1}.

- [Close](#back)
- [Home](#home)

## Home

The kettle is on. {win "Safe"}
`;
