from io import BytesIO

from openpyxl import Workbook


def workbook(rows, edit=None):
    """An xlsx file of these rows. `edit` may change the sheet before it is saved."""
    book = Workbook()
    for row in rows:
        book.active.append(row)
    if edit:
        edit(book.active)
    stream = BytesIO()
    book.save(stream)
    return stream.getvalue()
