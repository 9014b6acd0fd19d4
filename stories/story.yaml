title: Stories made with turnto
description: Each one plays with no script, and links to a report on every way that it can go.
lang: en-GB
