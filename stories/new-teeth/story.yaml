title: The Man’s New Teeth
author: The turnto contributors
description: An old sheepdog has one last chance at the cup, and her shepherd can no longer whistle.
cover: cover.svg
lang: en-GB
