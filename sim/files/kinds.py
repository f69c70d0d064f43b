"""The kinds of file that people bring, and what to tell them about one that cannot be read."""

from pathlib import Path

WHAT_WORKS = (
    "Hot LZ reads scenarios (.toml), its own saved games, "
    "rosters (.xlsx, .ods, CSV, TSV, a Markdown table or YakTribe's XML), "
    "Universal VTT maps (.dd2vtt, .uvtt, .df2vtt) and photos (JPEG, PNG or WebP)."
)
SPREADSHEETS = (".xlsx", ".xlsm", ".ods")
ROSTERS = (".csv", ".tsv", ".tab", ".txt", ".md", ".xml", *SPREADSHEETS)
MAPS = (".dd2vtt", ".uvtt", ".df2vtt", ".json")
WORKBOOKS = (".xls", ".xlsb", ".numbers")  # those that cannot be read
_AS_CSV = "Copy a roster's table into a spreadsheet, save that as .xlsx, .ods or CSV, and import it."
_TRACE = "drop it on the window to trace a table over it."

_ADVICE = {
    (".xml", *SPREADSHEETS): "This is not a scenario. If it is a roster, give it to `hotlz import`.",
    WORKBOOKS: "This kind of workbook cannot be read. Save it as .xlsx, .ods or CSV, and import that.",
    (".jpg", ".jpeg", ".png", ".webp"): f"This is a picture, not a text file: {_TRACE}",
    (".heic", ".heif", ".avif", ".jxl", ".dng", ".tif", ".tiff", ".bmp", ".gif", ".psd", ".svg"): (
        f"This kind of picture cannot be read. Export it as JPEG or PNG, and {_TRACE}"
    ),
    (".mov", ".mp4"): f"This is a video. Take a still photo as JPEG or PNG, and {_TRACE}",
    (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".htm", ".html"): (
        f"This kind of document cannot be read. {_AS_CSV} Export a picture of a table as JPEG or PNG."
    ),
    (".ros", ".rosz"): f"A BattleScribe roster cannot be read. {_AS_CSV}",
    (".dungeondraft_map",): "This is Dungeondraft's own file. Export it as Universal VTT, and import that.",
    (".zip", ".7z", ".rar", ".gz", ".tar"): f"This is an archive: unpack it first. {WHAT_WORKS}",
}


def advice_for(path: Path) -> str | None:
    """What to do with a file whose name shows that it is not a scenario, a lesson or a roster in text."""
    return next((advice for suffixes, advice in _ADVICE.items() if path.suffix.lower() in suffixes), None)
