"""How to search: the engines that find layouts, and those that prove them best."""
