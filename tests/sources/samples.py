"""Small files of each format. All text here is model-written."""

import io
import zipfile

GERMAN = "Das Wälzlager überträgt die Kräfte von der Welle auf das Gehäuse und wird mit Fett geschmiert."
GERMAN_2 = "Vor dem Schweißen müssen die Kanten gereinigt und auf die richtige Temperatur vorgewärmt werden."
ENGLISH = "The heat exchanger transfers energy from the hot fluid to the cold one without mixing them."
FRENCH = "Le roulement transmet les forces de l'arbre au carter et doit être lubrifié avec de la graisse."
SPANISH = "El intercambiador de calor transfiere la energía del fluido caliente al frío sin que se mezclen."


def placed(*pieces):
    """A page's drawing commands for (x, y, text), or (x, y, text, size), in this order."""
    return b"\n".join(
        b"BT /F %d Tf %d %d Td (%b) Tj ET" % (*(size or [10]), x, y, text.encode("cp1252"))
        for x, y, text, *size in pieces
    )


def pdf(pages, title="", encrypted=False, bookmarks=()):
    """Each page is a list of lines, drawing commands, or None for a scan. A bookmark is a title and a page's index."""
    font = (
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fl]>>>>"
    )
    kids = b" ".join(b"%d 0 R" % (6 + 2 * number) for number in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R%b>>" % (b"/Outlines<</First %d 0 R>>" % (6 + 2 * len(pages)) * bool(bookmarks)),
        b"<</Type/Pages/Kids[%b]/Count %d>>" % (kids, len(pages)),
        font,
        b"<</Title(%b)/CreationDate(D:20210331120000+02'00')>>" % title.encode("cp1252"),
        b"<</Filter/Standard/V 1/R 2/P -4/O(%b)/U(%b)>>" % (b"o" * 32, b"u" * 32),
    ]
    for lines in pages:
        content = b"q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
        if isinstance(lines, bytes):
            content = lines
        elif lines is not None:
            shown = b" ".join(b"(%b) '" % line.replace("ﬂ", "\x01").encode("cp1252") for line in lines)
            content = b"BT /F 10 Tf 12 TL 50 800 Td %b ET" % shown
        page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>"
        objects += [page % (len(objects) + 2), b"<</Length %d>>stream\n%b\nendstream" % (len(content), content)]
    for place, (name, index) in enumerate(bookmarks, 1):
        following = b"/Next %d 0 R" % (len(objects) + 2) * (place < len(bookmarks))
        objects.append(b"<</Title(%b)/Dest[%d 0 R/Fit]%b>>" % (name.encode("cp1252"), 6 + 2 * index, following))
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    trailer = b"/Size %d/Root 1 0 R/Info 4 0 R%b" % (len(objects) + 1, b"/Encrypt 5 0 R/ID[(a)(a)]" * encrypted)
    return data + table + b"trailer<<%b>>\nstartxref\n%d\n%%%%EOF" % (trailer, len(data))


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def workbook(*sheets):
    import openpyxl

    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def write(folder, files):
    """Returns the last path."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
