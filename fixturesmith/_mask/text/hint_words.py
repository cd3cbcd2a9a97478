"""The words of field names, by what they hint at. All are model-written, and have no accents."""

from enum import Enum

from fixturesmith._mask.text.spans import Kind


class Holds(Enum):
    """What a field holds, if its name suggests no `Kind` of private value."""

    TERMS = "a few words that rules compare against"
    QUANTITIES = "amounts, counts or times"
    IDS = "ids or hashes of things"
    VERSIONS = "versions, which can look like IP addresses"
    PARTIES = "people, if its values look like user names"


Hint = Kind | Holds

LAST_WORDS: dict[Hint, str] = {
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
    Holds.TERMS: """
        action art brand browser buchungstext categoria categorie category cause ccy channel
        class code color colour condition country cur currency decision department devise
        direction disposition env environment error estado etat event exchange flag format
        gender grade health kategori kategorie kind lang language level locale method mode model
        moeda moneda monnaie month mutatiesoort op operation os outcome phase plan platform
        priority protocol rating reason region resolution result role scope sentiment severity
        side signal soort stage state stato status statut step subcategory subtype symbol tag
        tier timezone tipo tool typ type unit valuta variant verb verdict vorgang wahrung
        weekday zone""",
    Holds.QUANTITIES: """
        amount at balance bytes capacity cents cost count credit date debit duration elapsed
        fee gas height index latency length limit max memory millis min ms nanos ns offset
        price qty quantity rate revenue score seconds seq sequence size sum time timestamp
        tokens total ts us used value volume wei weight bedrag betrag datum importe montant
        saldo solde valor""",
    Holds.IDS: """
        checksum commit digest etag guid hash id invoice isin md5 order rev sha sha1 sha256 sku
        span trace txid uid uuid""",
    Holds.VERSIONS: "firmware version",
    Holds.PARTIES: "assigned by from identity operator principal rep to",
}

# Names of two words, which mean something else than their last word does.
PAIRS: dict[Hint, str] = {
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
    Holds.TERMS: r"user agent|(order|group|sort) by|(package|resource|cluster) manager"
    r"|(http|api) client",
}

# Languages that join words are matched by a part of the name. The first match decides.
PARTS: dict[Hint, str] = {
    Holds.TERMS: "(类型|類型|状态|狀態|分类|类别|方式|币种|收/支"
    "|種別|種類|区分|状態|通貨|상태|유형|구분|статус|тип|валюта"
    "|(ungs|satz|ions|konto)(art|typ))$",
    Holds.QUANTITIES: "金额|金額|余额|残高|时间|日期|kontostand|сумма",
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
