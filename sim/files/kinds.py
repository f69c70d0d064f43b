"""The kinds of file that people bring, and what to tell them about one that cannot be read."""

from pathlib import Path

WHAT_WORKS = (
    "Hot LZ reads scenarios (.toml), its own saved games, rosters (CSV, TSV or a Markdown table), "
    "Universal VTT maps (.dd2vtt, .uvtt, .df2vtt) and photos (JPEG, PNG or WebP)."
)
ROSTERS = (".csv", ".tsv", ".tab", ".txt", ".md")
MAPS = (".dd2vtt", ".uvtt", ".df2vtt", ".json")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_AS_CSV = "Copy a roster's table into a spreadsheet, save that as CSV, and import it."
_TRACE = "drop it on the window to trace a table over it."

_ADVICE = {
    WORKBOOKS: "This is a workbook. Save its roster as CSV, and import that.",
    (".jpg", ".jpeg", ".png", ".webp"): f"This is a picture, not a text file: {_TRACE}",
    (".heic", ".heif", ".avif", ".jxl", ".dng", ".tif", ".tiff", ".bmp", ".gif", ".psd", ".svg"): (
        f"This kind of picture cannot be read. Export it as JPEG or PNG, and {_TRACE}"
    ),
    (".mov", ".mp4"): f"This is a video. Take a still photo as JPEG or PNG, and {_TRACE}",
    (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".htm", ".html"): (
        f"This kind of document cannot be read. {_AS_CSV} Export a picture of a table as JPEG or PNG."
    ),
    (".xml", ".ros", ".rosz"): f"A roster in XML cannot be read. {_AS_CSV}",
    (".dungeondraft_map",): "This is Dungeondraft's own file. Export it as Universal VTT, and import that.",
    (".zip", ".7z", ".rar", ".gz", ".tar"): f"This is an archive: unpack it first. {WHAT_WORKS}",
}


def advice_for(path: Path) -> str | None:
    """What to do with a file whose name shows that it is not a scenario, a lesson or a roster."""
    return next((advice for suffixes, advice in _ADVICE.items() if path.suffix.lower() in suffixes), None)
