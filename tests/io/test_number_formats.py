from datetime import date, datetime, time, timedelta

import pytest

from dewe_core.io.number_formats import formatted


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (-3, "General", "-3"),
        (1984, "@", "1984"),
        (0.5, "0%", "50%"),
        (0.0725, "0.0%", "7.3%"),
        (7, "000", "007"),
        (2, "0.0", "2.0"),
        (0.5, "#.##", ".5"),
        (1234567.891, "#,##0.00", "1,234,567.89"),
        (1500000, '0.0,,"M"', "1.5M"),
        (5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "$5.00"),
        (-5, '"$"#,##0.00_);[Red]\\("$"#,##0.00\\)', "($5.00)"),
        (5, "#,##0\\ [$€-407]", "5 €"),
        (0, '0;-0;"none"', "none"),
        (9.81, 'General" m/s"', "9.81 m/s"),
        (5551234, "000\\-0000", "555-1234"),
        (123456789, "000-00-0000", "123-45-6789"),
        (6.022e23, "0.00E+00", "6.02E+23"),
        (0.00012, "0.0E+00", "1.2E-04"),
        (0.75, "# ?/?", "3/4"),
        (1.5, "# ??/16", "1 8/16"),
        (datetime(2024, 3, 1), "d-mmm", "1-Mar"),
        (datetime(2024, 3, 1), "mm-dd-yy", "2024-03-01"),
        (date(1989, 11, 9), "dd/mm/yyyy", "09/11/1989"),
        (datetime(1969, 7, 20), "[$-409]dddd\\, mmmm\\ d\\,\\ yyyy;@", "Sunday, July 20, 1969"),
        (datetime(2024, 3, 1, 9, 5), 'yyyy"年"m"月" h:mm', "2024年3月 9:05"),
        (time(13, 30), "h:mm AM/PM", "1:30 PM"),
        (time(0, 3, 59, 400000), "mm:ss.0", "03:59.4"),
        (timedelta(hours=26, minutes=3), "[h]:mm:ss", "26:03:00"),
    ],
)
def test_a_value_is_spelled_as_its_format_code_says(value, code, shown):
    assert formatted(value, code) == shown
