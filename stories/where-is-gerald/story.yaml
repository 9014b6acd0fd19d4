title: Where Is Gerald?
author: The turnto contributors
description: The class stick insect is loose in a room full of sticks, and it was you who left the lid off.
cover: cover.svg
lang: en-GB
theme: plain
