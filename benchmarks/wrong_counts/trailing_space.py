"""A vendor's name is sometimes typed with a space after it."""

from . import moments

SUFFIX = ".csv"


def ledger(random):
    towns = ["Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple"]
    vendors = [f"{town} {trade}" for town in towns for trade in ("Print", "Foods", "Tools", "Cars")]
    for moment in moments(random, 200):
        vendor = random.choice(vendors) + (" " if random.random() < 0.03 else "")
        yield {"Day": f"{moment:%m/%d/%Y}", "Vendor": vendor, "Net": str(random.randint(5, 900))}


def right(rows):
    return len({row["Vendor"].strip() for row in rows})


def wrong(rows):
    return len({row["Vendor"] for row in rows})
