"""Invented ledgers of several trades and languages, for `masking.py`."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

from faker import Faker

Make = Callable[[], Any]


class Trade:
    """A ledger: a time, an amount, the fields that code compares, and the private ones."""

    def __init__(self, locale: str, seed: int, clock: str, amount: str) -> None:
        self.fake = Faker(locale)
        self.fake.seed_instance(seed)
        self._clock, self._amount = clock, amount
        self.terms: dict[str, list[str]] = {}
        self.private: dict[str, Make] = {}

    def few(self, make: Make, count: int = 6) -> Make:
        """The same few values again and again, as of a firm's own staff."""
        values = [make() for _ in range(count)]
        return lambda: self.fake.random.choice(values)

    def like(self, pattern: str) -> Make:
        return lambda: self.fake.bothify(pattern).upper()

    def born(self, layout: str, first: int, last: int) -> Make:
        start, end = datetime(first, 1, 1), datetime(last, 12, 31)
        return lambda: self.fake.date_between_dates(start, end).strftime(layout)

    def row(self, n: int) -> dict[str, Any]:
        random = self.fake.random
        time = datetime(2026, 3, 1) + timedelta(minutes=170 * n + random.randrange(100))
        return {
            self._clock: time.isoformat(),
            **{field: random.choice(values) for field, values in self.terms.items()},
            **{field: make() for field, make in self.private.items()},
            self._amount: round(random.uniform(1, 900), 2),
        }


def vet(seed: int) -> Trade:
    trade = Trade("fi_FI", seed, "aika", "hinta")
    fake = trade.fake
    trade.terms = {
        "laji": ["koira", "kissa", "hevonen"],
        "toimenpide": ["Rokotus", "Hampaiden puhdistus", "Leikkaus"],
        "maksutapa": ["KORTTI", "LASKU"],
    }
    trade.private = {
        "omistaja": fake.name,
        "lääkäri": trade.few(fake.last_name),
        "hetu": fake.ssn,
        "puh": fake.phone_number,
        "siru": lambda: int(fake.numerify("98511############")),
        "lisätieto": lambda: f"Soita {fake.first_name()} huomenna",
    }
    return trade


def school(seed: int) -> Trade:
    trade = Trade("pl_PL", seed, "czas", "punkty")
    fake = trade.fake
    trade.terms = {
        "przedmiot": ["Język polski", "Matematyka", "Wychowanie Fizyczne"],
        "obecność": ["obecny", "spóźniony", "nieobecny"],
        "klasa": ["4a", "4b", "5a"],
    }
    trade.private = {
        "uczeń": trade.few(fake.name, 40),
        "nauczyciel": trade.few(lambda: f"mgr {fake.last_name()}"),
        "urodzony": trade.born("%d.%m.%Y", 2013, 2016),
        "nr_ewid": lambda: fake.numerify("1##2#######"),
        "kod": fake.postcode,
    }
    return trade


def taxi(seed: int) -> Trade:
    trade = Trade("tr_TR", seed, "zaman", "ücret")
    fake = trade.fake
    trade.terms = {
        "durum": ["tamamlandı", "İptal", "Yolcu Gelmedi"],
        "ödeme": ["Nakit", "Kredi Kartı"],
    }
    trade.private = {
        "şoför": trade.few(fake.first_name, 10),
        "plaka": trade.few(trade.like("34 ??? ###"), 10),
        "yolcu": fake.name,
        "cep": lambda: int(fake.numerify("53########")),
        "enlem": lambda: round(fake.random.uniform(40.9, 41.2), 6),
        "boylam": lambda: round(fake.random.uniform(28.7, 29.3), 6),
    }
    return trade


def hotel(seed: int) -> Trade:
    trade = Trade("ja_JP", seed, "受付", "料金")
    fake = trade.fake
    trade.terms = {
        "部屋": ["和室", "ツイン", "スイート"],
        "経路": ["楽天トラベル", "直接", "Agoda"],
    }
    trade.private = {
        "宿泊者": fake.name,
        "フリガナ": fake.kana_name,
        "係": trade.few(fake.last_name),
        "連絡先": fake.phone_number,
        "旅券": trade.like("??#######"),
        "要望": lambda: f"{fake.last_name()}様より静かな部屋を希望",
    }
    return trade


def library(seed: int) -> Trade:
    trade = Trade("sv_SE", seed, "tid", "avgift")
    fake = trade.fake
    trade.terms = {
        "händelse": ["utlån", "återlämning", "omlån"],
        "filial": ["Norra Hamnen", "City"],
    }
    trade.private = {
        "låntagare": trade.few(fake.ssn, 50),
        "kortnr": trade.few(lambda: fake.random.randrange(10**7, 10**8), 50),
        "sign": trade.few(fake.user_name),
        "gata": fake.street_address,
    }
    return trade


def wallet(seed: int) -> Trade:
    trade = Trade("id_ID", seed, "waktu", "jumlah")
    fake = trade.fake
    trade.terms = {"jenis": ["TOP UP", "TARIK TUNAI", "BAYAR"], "bank": ["BCA", "Mandiri", "BRI"]}
    trade.private = {
        "pengirim": lambda: fake.name().upper(),
        "nik": lambda: fake.numerify("32##############"),
        "hp": lambda: fake.numerify("08##########"),
        "berita": lambda: f"BAYAR kos {fake.first_name()} {fake.last_name()}",
        "lahir": trade.born("%Y%m%d", 1960, 2004),
    }
    return trade


def clinic(seed: int) -> Trade:
    trade = Trade("el_GR", seed, "ώρα", "ποσό")
    fake = trade.fake
    trade.terms = {"τμήμα": ["Καρδιολογικό", "Παιδιατρικό"], "ταμείο": ["ΕΟΠΥΥ", "Ιδιώτης"]}
    trade.private = {
        "ασθενής": fake.name,
        "ιατρός": trade.few(fake.last_name),
        "αμκα": fake.ssn,
        "γέννηση": trade.born("%d/%m/%Y", 1935, 2020),
        "τκ": lambda: fake.numerify("1####"),
    }
    return trade


def call_centre(seed: int) -> Trade:
    trade = Trade("ar_SA", seed, "الوقت", "المدة")
    fake = trade.fake
    trade.terms = {"النتيجة": ["تم الرد", "مشغول", "لا يوجد رد"], "skill": ["billing", "retention"]}
    trade.private = {
        "الموظف": trade.few(fake.name),
        "ani": lambda: fake.numerify("9665########"),
        "ext_login": trade.few(trade.like("?####")),
        "recording": lambda: f"s3://calls/{fake.numerify('05########')}_{fake.uuid4()[:8]}.wav",
    }
    return trade


def deploys(seed: int) -> Trade:
    trade = Trade("en_US", seed, "at", "seconds")
    fake = trade.fake
    trade.terms = {
        "gate": ["lint", "e2e", "smoke"],
        "runner": ["ubuntu-22.04", "macos-14"],
        "conclusion": ["success", "failure", "timed_out"],
    }
    trade.private = {
        "pusher": trade.few(fake.user_name),
        "oncall": trade.few(lambda: fake.first_name().lower()),
        "trigger": trade.few(lambda: f"manual run by {fake.user_name()}"),
        "box": trade.few(lambda: f"{fake.first_name().lower()}s-macbook-pro"),
        "src": fake.ipv4_public,
        "hook": lambda: fake.password(24, special_chars=False),
    }
    return trade


def farm_payroll(seed: int) -> Trade:
    trade = Trade("en_NZ", seed, "clocked", "gross")
    fake = trade.fake
    trade.terms = {
        "block": ["North Terrace", "Home Paddock"],
        "job": ["Pruning", "Picking", "Netting"],
        "tax_code": ["M", "M SL", "NSW"],
    }
    trade.private = {
        "hand": trade.few(fake.name, 25),
        "ganger": trade.few(lambda: fake.last_name().upper(), 4),
        "badge": trade.few(trade.like("P-#####"), 25),
        "ird": trade.few(trade.like("###-###-###"), 25),
        "paid_into": trade.few(trade.like("##-####-#######-##"), 25),
        "next_of": lambda: f"{fake.first_name()} ({fake.phone_number()})",
    }
    return trade


def parcels(seed: int) -> Trade:
    trade = Trade("cs_CZ", seed, "čas", "dobírka")
    fake = trade.fake
    trade.terms = {"stav": ["Doručeno", "Nezastižen", "Vráceno"], "depo": ["Praha 9", "Brno Jih"]}
    trade.private = {
        "příjemce": fake.name,
        "řidič": trade.few(lambda: f"{fake.last_name()} {fake.first_name()[0]}."),
        "ulice": fake.street_address,
        "psč": fake.postcode,
        "mobil": lambda: fake.numerify("7## ### ###"),
        "pin_boxu": trade.like("######"),
    }
    return trade


def utility(seed: int) -> Trade:
    trade = Trade("uk_UA", seed, "час", "сума")
    fake = trade.fake
    trade.terms = {"послуга": ["Газ", "Вода", "Опалення"], "тариф": ["денний", "нічний"]}
    trade.private = {
        "абонент": trade.few(fake.name, 60),
        "особовий": trade.few(lambda: fake.random.randrange(10**6, 10**7), 60),
        "іпн": lambda: int(fake.numerify("3#########")),
        "контролер": trade.few(fake.last_name, 3),
    }
    return trade


def gym(seed: int) -> Trade:
    trade = Trade("th_TH", seed, "เวลา", "ยอด")
    fake = trade.fake
    trade.terms = {"คลาส": ["โยคะ", "มวยไทย", "Spin"], "plan": ["monthly", "day pass"]}
    trade.private = {
        "สมาชิก": fake.name,
        "ครู": trade.few(fake.first_name),
        "line": trade.few(fake.user_name, 50),
        "บัตร": fake.ssn,
        "rfid": trade.few(lambda: fake.hexify("^^^^^^^^", upper=True), 50),
    }
    return trade


def law_firm(seed: int) -> Trade:
    trade = Trade("en_GB", seed, "logged", "units")
    fake = trade.fake
    trade.terms = {"activity": ["Drafting", "Attendance", "Perusal"], "billable": ["Y", "N", "WO"]}
    trade.private = {
        "fee_earner": trade.few(trade.like("???")),
        "matter": trade.few(lambda: f"{fake.last_name()} v {fake.last_name()}", 12),
        "team": trade.few(lambda: f"{fake.first_name()}'s team", 3),
        "other_side": trade.few(fake.company, 12),
        "entry": lambda: f"Call with {fake.name()} about the hearing",
        "pcode": fake.postcode,
    }
    return trade


TRADES = (
    *(vet, school, taxi, hotel, library, wallet, clinic, call_centre, deploys, farm_payroll),
    *(parcels, utility, gym, law_firm),
)
