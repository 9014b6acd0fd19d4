title: The Kite
description: A short story that shows how it was written.
