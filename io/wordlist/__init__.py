"""Word lists as people type and save them, read along one path.

1. Each kind of file becomes a table: `text` (with `anki`, `markdown`), `xlsx` and `records`.
2. The table loses its `headers` and `headings`, and two of its `columns` are chosen.
3. Rows become `entries`, and those become `answers` or are named as unusable.

One rule decides between reading and asking: a reading stands if its answers look like answers
(`cells`) and no other reading's do.
"""
