"""Word lists as people type and save them. Every list is read in the same three steps.

1. The file becomes a table of `rows`. See `text` (with `delimited`, `typed_lines`, `separators`,
   `markdown` and `anki`), `workbook` (with `xlsx` and `ods`), `docx` and `records`.
2. Its `headers` and `headings` are taken off, and the `columns` of words and clues are chosen.
3. Each row becomes one of the `entries`. These are spelled as `answers`, or reported as unusable.

Where a file can be read in several ways, the readers see which way gives short, distinct answers
(`cells`). If exactly one does, they use it. Otherwise they raise AmbiguousInput.
"""
