#!/usr/bin/env python3
"""Writes a random ward with every kind of rule: ward.py FOLDER [PEOPLE [WEEKS [SEED]]]."""

import datetime
import random
import sys
from pathlib import Path

FIRST = datetime.date(2027, 3, 1)


def date(day: int) -> str:
    return str(FIRST + datetime.timedelta(day))


def tables(people: int, weeks: int, draw: random.Random) -> dict[str, list[str]]:
    staff = ["name,skills,FTE,works on,never with,always with"]
    requests = ["name,date,until,request,weight"]
    shifts = 0.0  # that the contracts give in a week
    for i in range(people):
        fte = draw.choice([1, 1, 1, 1, 0.8, 0.6, 0.5])
        shifts += 4.3 * fte
        days = draw.choice(["", "Mon-Thu", "Thu-Sun"]) if fte < 0.7 else ""
        apart = f"P{i - 1}" if i % 10 == 1 else ""
        mentors = f"P{i - 3};P{i - 5}" if i % 20 == 7 else ""
        staff.append(f"P{i},{'' if i % 2 else 'nurse'},{fte},{days},{apart},{mentors}")
        first = draw.randrange(7 * weeks)
        absence, length = draw.choice([("leave", 7), ("sick", 3), ("training", 1)])
        requests.append(f"P{i},{date(first)},{date(first + length - 1)},{absence},")
        for day in draw.sample(range(7 * weeks), weeks):
            wish = draw.choice(["off", "off", "Early", "Late", "not Night"])
            requests.append(f"P{i},{date(day)},,{wish},{draw.randint(1, 3)}")
    cover = ["day,shift,skill,needed"]
    for days, load in [("Mon-Fri", 1.08), ("weekend", 0.8)]:
        for shift, part in [("Early", 0.45), ("Late", 0.35), ("Night", 0.2)]:
            needed = round(shifts / 7 * load * part)
            cover += [f"{days},{shift},,{needed}", f"{days},{shift},nurse,{needed // 3}"]
    return {
        "staff": staff,
        "requests": requests,
        "cover": cover,
        "shifts": [
            "shift,start,end,hours",
            "Early,07:00,15:00,7.5",
            "Late,14:00,22:00,7.5",
            "Night,21:30,07:30,10",
        ],
        "rules": [
            "rule,value,weight",
            f"first day,{date(0)},",
            f"last day,{date(7 * weeks - 1)},",
            "rest,11,",
            "most days on,5,",
            "least days on,2,2",
            "least days off,2,3",
            "hours per week,37.5,",
            "most hours per week,48,",
            "most shifts per week,5,",
            "least shifts per week,2,5",
            f"least shifts,{weeks},",
            "fair nights,,5",
            "fair weekends,,5",
            "fair hours,,",
            "never together,P2;P4;P6,",
        ],
    }


def main() -> None:
    given = [int(word) for word in sys.argv[2:]]
    people, weeks, seed = given + [60, 8, 1][len(given) :]
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True)
    for name, lines in tables(people, weeks, random.Random(seed)).items():
        (folder / f"{name}.csv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
