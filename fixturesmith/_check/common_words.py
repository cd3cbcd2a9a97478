"""Keys and values that turn up in every program, and so say little about which ledger is meant."""

from fixturesmith._core.names import words_of

KEYS = frozenset(
    """
    account action active address age agent alias amount api app args attempt attributes author
    balance base body branch build bytes cache category channel city class client code col color
    column columns command comment comments company config content context cost count country
    created currency current customer data database dataset date datetime day default
    deleted depth desc description detail details dir direction domain dst duration email enabled
    end endpoint entry env environment error errors event events exception extra fee field fields
    file filename files first flag flags format from function group hash head header headers height
    host hostname hour id ids image index info input inputs ip item items job key keys kind label
    labels lang language last lat latitude length level limit line link list location log logger
    login lon longitude max memo message messages meta metadata method metric metrics min mode model
    module month msg name names namespace next node note notes number object offset ok op operation
    options order origin output outputs owner package page params parent password path payload phone
    pid platform port position price priority process product project properties protocol provider
    qty quantity query rank rate reason record ref reference region request resource response result
    results role row rows run schema scope score seq service session severity size slug source src
    stage start state stats status step stream subject success summary symbol table tag tags target
    task test text thread time timeout timestamp title to token topic total ts type uid unit
    updated uri url user username uuid val value values version weight width year zip
    accountid apikey clientid contenttype createdat customerid deletedat displayname enddate endtime
    errorcode errormessage eventid eventtype exitcode filepath firstname fullname isactive itemid
    jobid lastname loglevel orderid pagesize parentid productid projectid requestid runid sessionid
    startdate starttime statuscode taskid traceid updatedat useragent userid
    """.split()  # noqa: SIM905
)

VALUES = frozenset(
    """
    active admin all closed complete completed created data debug default delete deleted done en
    error eur failed failure false file gbp get high inactive info low medium new no none normal
    null object ok open other patch pending post put ready running string success test text true
    unknown updated us usd user warn warning yes
    """.split()  # noqa: SIM905
)

# Keys under which those values say nothing at all.
TAGS = frozenset({"level", "method", "result", "role", "state", "status", "type"})

# Keys under which a test may keep a ledger's rows.
HOLDERS = frozenset(
    {"data", "entries", "events", "input", "items", "ledger", "lines", "log", "records", "rows"}
)


def spelt_out(name: str) -> str:
    """`link card` for `link_card` or `linkCard`."""
    return " ".join(words_of(name))


def letters_of(name: str) -> str:
    """`linkcard` for `link_card` or `linkCard`."""
    return "".join(words_of(name))


def is_common(key: str) -> bool:
    letters = letters_of(key)
    return letters in KEYS or len(letters) < 3


def is_coined(name: str) -> bool:
    """Whether one program made it up from several words, such as `link_card`."""
    return len(words_of(name)) > 1 and not is_common(name)
