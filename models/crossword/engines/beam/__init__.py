"""Choosing words: layouts are ruined in part and regrown by a beam search, again and again."""
