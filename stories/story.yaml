title: Stories made with turnto
description: Each has a report on every way that it can go.
lang: en-GB
