"""What a field's name says about its values.

The last word decides: `sender_email` holds addresses, and `email_status` holds a vocabulary.
"""

import re
import unicodedata
from enum import Enum
from functools import lru_cache

from fixturesmith._core import paths
from fixturesmith._mask.kinds import Kind


class Public(Enum):
    VOCABULARY = "a few words that rules compare against"
    QUANTITY = "an amount, a count or a time"
    IDENTIFIER = "an id or a hash of a thing"
    VERSION = "a version, which can look like an IP address"
    PARTY = "a person, if its values look like user names"


Hint = Kind | Public

_LAST_WORDS: dict[Hint, str] = {
    Kind.EMAIL: "email mail mailto cc bcc courriel correo",
    Kind.PERSON: """
        achternaam actor apellido applicant approver assignee attendee author autor beneficiary
        borrower buyer caller candidate cardholder cashier child client cliente cognome
        committer contact creator cust customer doctor donor emp employee father firstname fname
        follower forename friend fullname guardian guest handle holder inviter kin kunde
        lastname lead lname login maintainer manager member mitarbeiter mother nachname nick
        nickname nominee nurse owner participant passenger patient people person player prenom
        recipient reporter requester resident reviewer seller sender signer spouse student
        submitter subscriber supervisor surname teacher technician tenant titulaire titular
        uname user username usr usuario utilisateur voornaam vorname who""",
    Kind.NAME: """
        counterparty creditor debtor employer merchant payee payer receiver beneficiaire
        beneficiario destinataire tegenpartij""",
    Kind.PHONE: "phone telephone tel mobile fax msisdn cellphone whatsapp telefono telefone handy",
    Kind.IP: "ip ipv4 ipv6 ipaddress ipaddr",
    Kind.HOST: "host hostname fqdn",
    Kind.ACCOUNT: """
        account acct bban bsb card ccn cpf dni iban imei imsi last4 mrn nhs nino pan passport
        plate routing ssn tin vin wallet compte conta conto cuenta konto rekening""",
    Kind.ADDRESS: """
        address addr street postcode postal zip zipcode city town latitude longitude lat lon
        lng coordinates gps adres adresse direccion endereco indirizzo ort plz rue ville""",
    Kind.BIRTH: "birth birthdate birthday born dob naissance nacimiento",
    Kind.SECRET: """
        apikey auth authorization bearer contrasena cookie credential csrf cvc cvv jwt mnemonic
        otp passcode passphrase passwd password pin psk pwd salt secret senha sessionid sid sig
        signature token""",
    Kind.TEXT: """
        bio body caption comment content desc description details feedback memo narration
        narrative note particulars prompt remark subject summary text title bemerkung
        beschreibung betreff causale commentaire concepto descricao descripcion descrizione
        kommentar libelle mededelingen notiz omschrijving vwz""",
    Public.VOCABULARY: """
        action art brand browser buchungstext categoria categorie category cause ccy channel
        class code color colour condition country cur currency decision department devise
        direction disposition env environment error estado etat event exchange flag format
        gender grade health kategori kategorie kind lang language level locale method mode model
        moeda moneda monnaie month mutatiesoort op operation os outcome phase plan platform
        priority protocol rating reason region resolution result role scope sentiment severity
        side signal soort stage state stato status statut step subcategory subtype symbol tag
        tier timezone tipo tool typ type unit valuta variant verb verdict vorgang wahrung
        weekday zone""",
    Public.QUANTITY: """
        amount at balance bytes capacity cents cost count credit date debit duration elapsed
        fee gas height index latency length limit max memory millis min ms nanos ns offset
        price qty quantity rate revenue score seconds seq sequence size sum time timestamp
        tokens total ts us used value volume wei weight bedrag betrag datum importe montant
        saldo solde valor""",
    Public.IDENTIFIER: """
        checksum commit digest etag guid hash id invoice isin md5 order rev sha sha1 sha256 sku
        span trace txid uid uuid""",
    Public.VERSION: "firmware version",
    Public.PARTY: "assigned by from identity operator principal rep to",
}
_BY_LAST_WORD = {word: hint for hint, words in _LAST_WORDS.items() for word in words.split()}

# Names of two words, which mean something else than their last word does.
_PAIRS: dict[Hint, str] = {
    Kind.PERSON: r"(first|last|given|family|middle|full|display|screen|real|legal|maiden) name"
    r"|(?!sorted|grouped|ordered|partitioned|caused)\w+(ed|en) by"
    r"|(assigned|sent|paid|bill|ship) to",
    Kind.ACCOUNT: r"(sort|bank) code|(tax|national|social security|insurance|vat|licen[cs]e) "
    r"(id|number|no)|social security|last (4|four)|mac addr(ess)?",
    Kind.ADDRESS: r"(zip|post|postal) code|code postal|address line|house (number|no)",
    Kind.BIRTH: r"birth (date|year|month|day)",
    Kind.SECRET: r"(api|access|secret|private|auth|signing|encryption|licen[cs]e|ssh|session) key"
    r"( id)?|(db|user|admin|smtp|proxy) pass|seed phrase"
    r"|session id|(auth|security|verification|access|recovery|pin|otp) code",
    Kind.HOST: r"(server|machine|computer) name",
    Public.VOCABULARY: r"user agent|(order|group|sort) by|(package|resource|cluster) manager"
    r"|(http|api) client",
}
_PAIR_PATTERNS = [(re.compile(rf"\b(?:{pairs})$"), hint) for hint, pairs in _PAIRS.items()]

# Languages that join words are matched by a part of the name. The first match decides.
_PARTS: dict[Hint, str] = {
    Public.VOCABULARY: "(类型|類型|状态|狀態|分类|类别|方式|币种|收/支"
    "|種別|種類|区分|状態|通貨|상태|유형|구분|статус|тип|валюта"
    "|(ungs|satz|ions|konto)(art|typ))$",
    Public.QUANTITY: "金额|金額|余额|残高|时间|日期|kontostand|сумма",
    Kind.PERSON: "姓名|户名|用户|客户|氏名|名前|担当|이름|성명|имя|фамилия|фио|inhaber|benutzer"
    "|bearbeiter|ansprechpartner",
    Kind.PHONE: "电话|電話|手机|전화|телефон|telefon|rufnummer",
    Kind.ACCOUNT: "账号|帐号|账户|卡号|身份证|口座"
    "|계좌|konto(nummer|nr)|kunden(nummer|nr)|kartennummer|rekening"
    "|mandatsreferenz",
    Kind.NAME: "对方|收款人|付款人|empfanger|auftraggeber|begunstigte|zahlungspflichtige",
    Kind.ADDRESS: "地址|住所|주소|адрес|strasse|anschrift|wohnort",
    Kind.BIRTH: "生日|出生|生年月日|geburts",
    Kind.SECRET: "密码|пароль|passwort|kennwort|wachtwoord|password$",
    Kind.TEXT: "备注|说明|摘要|備考|메모|verwendungszweck",
}
_PART_PATTERNS = [(re.compile(parts), hint) for hint, parts in _PARTS.items()]

# Last words that leave the decision to the word before them: `card_number`, `customer_name`.
_NEUTRAL = frozenset(
    ("addr", "address", "hash", "id", "ids", "list", "name", "names", "no", "nr", "num", "number")
)
# Last words that only say which one is meant: `iban_from`, `password_old`.
_QUALIFIER = re.compile("alt|display|e164|from|home|new|nm|old|primary|raw|ref|secondary|to|work")
# Only the ends of a very long key are read, since the work grows with the square of its words.
_TELLING_END = 100
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")


@lru_cache(maxsize=1 << 14)
def hint_of_key(key: str) -> Hint | None:
    if "@" in key[1:]:  # an address, unlike `@timestamp`
        return None
    if len(key) > 2 * _TELLING_END:
        key = f"{key[:_TELLING_END]} {key[-_TELLING_END:]}"
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", key))
    plain = unicodedata.normalize("NFC", re.sub(r"\(.*\)", "", plain))
    for pattern, hint in _PART_PATTERNS:
        if pattern.search(plain.casefold()):
            return hint
    words = [word.lower() for word in _WORDS.findall(plain)]
    # `Type of transaction` is a type, but `date of birth` is no ordinary date.
    if len(words) > 2 and words[1] in ("of", "de") and _hint_of_words(words) is not Kind.BIRTH:
        return _hint_of_words(words[:1]) or _hint_of_words(words)
    return _hint_of_words(words)


def _hint_of_words(words: list[str]) -> Hint | None:
    if not words:
        return None
    for pattern, paired in _PAIR_PATTERNS:
        if pattern.search(" ".join(words)):
            return paired
    *before, last = words
    if last.isdigit():
        joined = "".join(words[-2:])
        rest = words[:-2] if _QUALIFIER.fullmatch(joined) else before
        return _BY_LAST_WORD.get(joined) or _hint_of_words(rest)
    if before and _QUALIFIER.fullmatch(last):
        earlier = _hint_of_words(before)
        is_said = earlier is not Kind.TEXT and (isinstance(earlier, Kind) or last in ("from", "to"))
        return (earlier if is_said else None) or _BY_LAST_WORD.get(last)
    hint = next(filter(None, map(_BY_LAST_WORD.get, (last, last.removesuffix("s")))), None)
    if last in _NEUTRAL:
        earlier = _hint_of_words(before)
        is_ref = hint is Public.IDENTIFIER
        if isinstance(earlier, Kind) and not (is_ref and earlier is Kind.TEXT):
            return Kind.NAME if earlier is Kind.ACCOUNT and last == "name" else earlier
        if earlier is (Public.VOCABULARY if last == "name" else Public.IDENTIFIER):
            return earlier
    return hint


def names_a_group(key: str) -> bool:
    """Whether a key stands for several people: `users`, `by_owner`."""
    words = [word.lower() for word in _WORDS.findall(key)]
    is_several = key.lower().endswith(("s", "people")) or not {"by", "per"}.isdisjoint(words[:-1])
    return is_several and hint_of_key(key) is Kind.PERSON


def hint_of_path(path: str) -> Hint | None:
    """The hint of a field's own name, or of its parent's: `author.name`, `address.line1`."""
    keys = [step for step in paths.split(path) if isinstance(step, str)]
    if not keys:
        return None
    own = hint_of_key(keys[-1])
    if len(keys) == 1:
        return own
    if keys[-1].lower() in (*_NEUTRAL, "value", "first", "last"):
        outer = hint_of_key(f"{keys[-2]} {'name' if own is Public.QUANTITY else keys[-1]}")
        outer = outer or hint_of_key(keys[-2])
        return outer if isinstance(outer, Kind) and outer is not Kind.TEXT else own
    outer = hint_of_key(keys[-2])
    return own or (outer if outer in (Kind.ADDRESS, Kind.SECRET, Kind.PHONE) else None)
