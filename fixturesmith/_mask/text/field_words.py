"""The words of field names, by what they hint at. All are model-written, and have no accents.

Text is masked without them. They decide what a value cannot show by itself: whether a number or a
date is private, and whether a few recurring values are terms or people.
"""

from enum import Enum

from fixturesmith._mask.text.spans import Kind


class Holds(Enum):
    """What a field holds, if its name suggests no `Kind` of private value."""

    TERMS = "a few words that rules compare against"
    QUANTITIES = "amounts, counts or times"
    IDS = "ids or hashes of things"


Hint = Kind | Holds

LAST_WORDS: dict[Hint, str] = {
    Kind.PERSON: """
        actor applicant approver assignee author beneficiary borrower buyer caller candidate
        cardholder child client cliente contact creator cust customer doctor donor driver emp
        empleado employe employee firstname follower friend fullname guest holder kunde lastname
        login manager member mitarbeiter nurse owner paciente participant passenger patient people
        person player pupil recipient reviewer seller sender student subscriber surname teacher
        tenant user username usuario utilisateur visitor""",
    Kind.NAME: "counterparty creditor debtor employer merchant payee payer receiver",
    Kind.PHONE: """
        cellphone cellulare celular fax handy mobile movil msisdn phone tel telefone telefono
        telefoon telephone whatsapp""",
    Kind.HOST: "host hostname fqdn",
    Kind.IP: "ip",
    Kind.ACCOUNT: """
        aadhaar account acct bban bsb bsn card ccn compte conta conto cpf cuenta curp dni gaid
        iban idfa imei imsi konto last4 medicare mrn nhs nie nif nino pan passport personnummer
        pesel plate rekening routing rut ssn tin upn vin wallet""",
    Kind.ADDRESS: """
        addr address adres adresse city coordinates direccion domicilio endereco gps indirizzo
        lat latitude lng lon longitude ort plz postal postcode rue street town ville zip zipcode""",
    Kind.BIRTH: "birth birthdate birthday born dob naissance nacimiento",
    Kind.SECRET: """
        apikey auth authorization bearer contrasena cookie credential csrf cvc cvv jwt mnemonic
        otp passcode passphrase passwd password pin psk pw pwd salt secret senha sessionid sid
        sig signature token""",
    Kind.TEXT: "body comment desc description memo narrative note prompt remark summary text title",
    Holds.TERMS: """
        abteilung action algorithm art asignatura attendance brand browser buchungstext
        categoria categorie category cause ccy channel class code color colour condition
        continent country cur currency curso decision departamento departement department dept
        devise direction disposition env environment ergebnis error estado etat event exchange
        firmware flag format frequency gateway gender grade grund health kategori kategorie kind
        land lang language level locale materia method mode model moeda moneda monnaie month
        motivo mutatiesoort op operation optimizer os outcome pais pays periodicity phase plan
        platform prioridad prioridade priorita prioritat priorite priority proto protocol queue
        rating reason region relation relationship resolution result resultado resultat role
        scope season semester sentiment severity sex shift side signal sla soort speciality
        specialty stage state stato status statut step subcategory subtype symbol tag term tier
        timezone tipo tool triage turno typ type unit valuta variant verb verdict version
        vorgang wahrung weekday zone""",
    Holds.QUANTITIES: """
        amount at balance bedrag betrag bytes capacity cents cost count credit date datum debit
        duration elapsed fee gas height importe index latency length limit max memory millis min
        montant ms nanos ns offset price qty quantity rate revenue saldo score seconds seq
        sequence size solde sum time timestamp tokens total ts us used valor value volume wei
        weight""",
    Holds.IDS: """
        checksum commit digest etag guid hash id invoice isin md5 order rev sha sha1 sha256 sku
        span trace txid uid uuid""",
}

# Names of two words, which mean something else than their last word does.
PAIRS: dict[Hint, str] = {
    Kind.PERSON: r"(first|last|given|family|middle|full|display|screen|real|legal|maiden) name"
    r"|(?!sorted|grouped|ordered|partitioned|caused)\w+(ed|en) by"
    r"|(assigned|sent|paid|bill|ship) to|shared with",
    Kind.ACCOUNT: r"(sort|bank) code|(tax|national|social security|insurance|vat|licen[cs]e|ni) "
    r"(id|number|no)|(policy|membership) (number|no)|(device|advertising) id"
    r"|social security|last (4|four)|mac addr(ess)?",
    Kind.ADDRESS: r"(zip|post|postal) code|code postal|address line|house (number|no)",
    Kind.BIRTH: r"birth (date|year|month|day)|geb (datum|am)",
    Kind.SECRET: r"(api|access|secret|private|auth|signing|encryption|licen[cs]e|ssh|session) key"
    r"( id)?|(db|user|admin|smtp|proxy) pass|seed phrase"
    r"|session id|(auth|security|verification|access|recovery|pin|otp) code",
    Kind.HOST: r"(server|machine|computer) name",
    Holds.TERMS: r"user agent|(order|group|sort) by|(package|resource|cluster) manager"
    r"|(http|api) client|job title|cost cent(re|er)"
    r"|(forma|metodo|mode) de (pago|pagamento|paiement)",
}

# Languages that join words are matched by a part of the name. The first match decides.
PARTS: dict[Hint, str] = {
    Holds.TERMS: "(类型|類型|状态|狀態|分类|类别|方式|币种|收/支"
    "|種別|種類|区分|状態|通貨|상태|유형|구분|статус|тип|валюта"
    "|部署|部門|部门|形態|ステータス|カテゴリ|優先度|优先级|科室|科目|부서|приоритет|отдел|категория"
    "|(ungs|satz|ions|konto)(art|typ))$",
    Holds.QUANTITIES: "金额|金額|余额|残高|时间|日期|kontostand|сумма",
    Kind.PERSON: "姓名|户名|用户|客户|氏名|名前|担当|이름|성명|имя|фамилия|фио|inhaber|benutzer"
    "|bearbeiter|ansprechpartner|behandler|schuler|lehrer|patientin|员工|学生|患者|社員|生徒|承認者"
    "|клиент|исполнитель|сотрудник|пациент|пользователь|ученик|автор",
    Kind.PHONE: "电话|電話|手机|전화|телефон|telefon|rufnummer",
    Kind.ACCOUNT: "账号|帐号|账户|卡号|身份证|口座"
    "|계좌|konto(nummer|nr)|kunden(nummer|nr)|kartennummer|rekening"
    "|mandatsreferenz|(versicherten|versicherungs|personal|steuer|ausweis)(nummer|nr)|паспорт|снилс"
    "|^инн$|マイナンバー",
    Kind.NAME: "对方|收款人|付款人|empfanger|auftraggeber|begunstigte|zahlungspflichtige",
    Kind.ADDRESS: "地址|住所|주소|адрес|город|strasse|anschrift|wohnort",
    Kind.BIRTH: "生日|出生|生年月日|생년월일|рождения|geburts",
    Kind.SECRET: "密码|пароль|passwort|kennwort|wachtwoord|password$",
}
