// Workbooks as openpyxl, XlsxWriter and LibreOffice save them, and the one that --output writes.

#include <gtest/gtest.h>

#include "support/shell.hpp"

namespace bezzel::test {
namespace {

/// Runs Python with `book` and `tab` from openpyxl at hand. Debian's packages are for its own
/// Python.
std::string python(const std::string& program) {
    return "PATH=/usr/bin:$PATH python3 - <<'END' || exit 9\n"
           "from datetime import date, time, timedelta\nimport openpyxl, xlsxwriter, zipfile\n"
           "book = openpyxl.Workbook()\ntab = book.active\n"
           "def add(name, *rows):\n    new = book.create_sheet(name)\n"
           "    for row in rows: new.append(row)\n    return new\n" +
           program + "\nEND\n";
}

void expect_printed(const Scratch& folder, const std::string& words, const std::string& expected,
                    int status = 0) {
    const Ran ran = shell("bezzel " + words, folder);
    EXPECT_EQ(ran.status, status) << words << "\n" << ran.err;
    EXPECT_NE((ran.out + ran.err).find(expected), std::string::npos) << words << "\n"
                                                                     << ran.out << ran.err;
}

void make(const Scratch& folder, const std::string& program) {
    const Ran ran = shell(python(program), folder);
    EXPECT_EQ(ran.status, 0) << ran.err;
}

TEST(Workbook, DatesAreTheSameInBothEpochs) {
    const Scratch folder;
    make(folder, R"(
for row in (["Task", "Days", "Not before", "Ana"], ["A", 1.125, date(2027, 3, 6), 0.5]): tab.append(row)
tab["D2"].number_format = "0%"
tab["B2"].number_format = '0.0 "days";[Red]0'
book.save("1900.xlsx")
book.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
book.save("1904.xlsx")
other = xlsxwriter.Workbook("other.xlsx", {"date_1904": True})
tab = other.add_worksheet()
tab.write_row(2, 1, ["Task", "Days", "Not before", "Ana"])
tab.write_rich_string(3, 1, other.add_format({"bold": True}), "A", " ", "\r")
tab.write_formula(3, 2, "=9/8", None, 1.125)
tab.write_datetime(3, 3, date(2027, 3, 6), other.add_format({"num_format": 14}))
tab.write_boolean(3, 4, True)
other.close())");
    for (const std::string name : {"1900", "1904", "other"})
        expect_printed(folder,
                       "project " + name + ".xlsx --start 2027-03-01 --capacity Ana=1 --output -",
                       "\nA,5,6.125,2027-03-06,");
}

TEST(Workbook, AFormulaWithoutItsResultIsRefused) {
    const Scratch folder;
    make(folder, R"(
for row in (["item", "size", "notes"], ["A", 1, "=1+1"], ["B", "=B2*2"]): tab.append(row)
book.save("none.xlsx")
other = xlsxwriter.Workbook("zero.xlsx")
tab = other.add_worksheet("Load")
tab.write_row(0, 0, ["item", "size"])
tab.write_row(1, 0, ["A", "=2*3"])
other.close())");
    expect_printed(folder, "pack none.xlsx --capacity 5",
                   "none.xlsx[Sheet]:3: column 'size': this formula", 2);
    expect_printed(folder, "pack zero.xlsx --capacity 5",
                   "zero.xlsx[Load]:2: column 'size': this formula", 2);
}

TEST(Workbook, AMergedCellHoldsForEachOfItsRows) {
    const Scratch folder;
    make(folder, R"(
for row in (["Exam"], ["Student", "Exam"], ["Ana", "Art"], [None, "Law"], [None, "Gym"], ["Bo", "Art"]): tab.append(row)
tab.merge_cells("A1:B1")
tab.merge_cells("A3:A5")
book.save("a.xlsx"))");
    expect_printed(folder, "color a.xlsx", "2 students, 3 exams, 3 clashes");
}

TEST(Workbook, EveryTabIsAccountedFor) {
    const Scratch folder;
    make(folder, R"(
add("Read me", ["Fill in the next tab"])
add("Lists", ["X"], ["Y"]).sheet_state = "hidden"
add("Wishes", ["name", "choice 1", "choice 2"], ["Ana", "X", "Y"], ["Bo", "X", "Y"])
places = add("Places", ["place", "most"], ["X", 2], ["Y", 2])
book.save("a.xlsx")
add("Last year", ["name", "choice 1"], ["Cy", "Y"])
book.save("two.xlsx")
places.sheet_state = "hidden"
book.save("hidden.xlsx"))");
    expect_printed(folder, "assign a.xlsx", "not read: 'Read me', 'Lists'");
    expect_printed(folder, "assign a.xlsx", "sum of ranks: 2");
    expect_printed(folder, "assign two.xlsx", "'Wishes' and 'Last year' both hold a table", 2);
    expect_printed(folder, "assign two.xlsx --sheet 'last year'", "1 item");
    expect_printed(folder, "assign two.xlsx --ignore 'Last year'", "2 items");
    expect_printed(folder, "assign hidden.xlsx --sheet Wishes", "the tab 'Places' is hidden", 2);
}

TEST(Workbook, ARosterIsOneWorkbook) {
    const Scratch folder;
    make(folder, R"(
add("Staff", ["name", "most hours"], ["Ana", timedelta(hours=37, minutes=30)], ["Bo", 7.5])
add("Shifts", ["shift", "start", "end"], ["Day", time(9), time(16, 30)])
add("Cover", ["date", "Day"], *([date(2027, 3, day), 1] for day in (1, 2, 3)))
add("Requests", ["name", date(2027, 3, 1), date(2027, 3, 2), date(2027, 3, 3)], ["Bo", "leave"]).merge_cells("B2:C2")
add("Fixed", ["name", "date", "shift"], ["Ana", date(2027, 3, 3), "off"])
book.save("a.xlsx")
add("Leave", ["name"], ["Ana"])
book.save("more.xlsx"))");
    expect_printed(folder, "roster a.xlsx --output -", "Ana,Day,Day,\nBo,,,Day\n");
    expect_printed(folder, "roster a.xlsx", "3 requests");
    expect_printed(folder, "roster more.xlsx", "the tab 'Leave' is not understood", 2);
}

/// It has a merged title, a hidden tab, a merged name, formulas for numbers and dates, and a total.
TEST(Workbook, LibreOfficeIsRead) {
    expect_printed(Scratch(),
                   "project $SOURCE/tests/cli/sheets/libreoffice.xlsx --start 2027-03-01 "
                   "--capacity who=1 --capacity crane=100% --output -",
                   "Dig,0,2,2027-03-01,2027-03-02\nFill,2,6,2027-03-03,2027-03-06\nPave,6,6.333333,"
                   "2027-03-07,2027-03-07\n");
}

TEST(Workbook, ABadArchiveIsRefused) {
    const Scratch folder;
    make(folder, R"(
tab.append(["size"]); tab.append([1])
book.save("a.xlsx")
whole = open("a.xlsx", "rb").read()
open("cut.xlsx", "wb").write(whole[:-30])
# The directory at the end of an archive has each part's size, 22 bytes before its name.
at = whole.rindex(b"xl/worksheets/sheet1.xml") - 22
for name, size in (("huge", 2**31), ("lying", 10)):
    open(name + ".xlsx", "wb").write(whole[:at] + size.to_bytes(4, "little") + whole[at + 4:]))");
    expect_printed(folder, "pack a.xlsx --capacity 1", "bins: 1");
    expect_printed(folder, "pack huge.xlsx", "larger than 256 MB when unpacked", 2);
    expect_printed(folder, "pack lying.xlsx", "damaged", 2);
    expect_printed(folder, "pack cut.xlsx", "damaged", 2);
    expect_printed(folder, "pack absent.xlsx", "No such file", 2);
}

TEST(Workbook, TheResultHasTypedCells) {
    const Scratch folder;
    folder.write("a.csv", "task,duration,after\n1.10,1.5,\n=1+1,1,1.10\n2027-01-01,1,\n");
    expect_printed(folder, "project a.csv --start 2027-03-01 --output o.xlsx", "optimal");
    const Ran ran = shell(python(R"(
for row in openpyxl.load_workbook("o.xlsx").active.iter_rows(min_row=2):
    print(*(f"{cell.data_type}:{cell.value}" for cell in row[:4])))"),
                          folder);
    EXPECT_EQ(ran.out,
              "s:1.10 n:0 n:1.5 d:2027-03-01 00:00:00\ns:=1+1 n:1.5 n:2.5 d:2027-03-02 00:00:00\n"
              "s:2027-01-01 n:0 n:1 d:2027-03-01 00:00:00\n")
        << ran.err;
}

TEST(Workbook, AResultCanBeReadAgain) {
    const Scratch folder;
    folder.write("a.csv", "item,size\n007,1.5\nZoë,2\n");
    expect_printed(folder, "pack a.csv --capacity 4 --output o.xlsx", "bins: 1");
    expect_printed(folder, "pack o.xlsx --capacity 2 --ignore bin --output -", "007,1.5,");
    expect_printed(folder, "queens 4 --all --output all.xlsx", "solutions: 2");
    expect_printed(
        folder, "pack all.xlsx --column size=row --ignore solution --ignore column --capacity 20",
        "8 items");
}

}  // namespace
}  // namespace bezzel::test
