"""The one walk over every value of every row: the only code here whose speed matters.

`rows` walks parsed rows. It counts in `counters`, gathers `columns`, and learns which fields come
together through `patterns`. `scanner` is its shortcut for JSON that holds nothing new: it counts
straight from the `text`, and `cells` does so for CSV. All of this lives for one pass, and leaves
its results in a Summary.

The build compiles a copy of this package with mypyc where it can. That is why it is all plain
attributes and loops, and why its modules import each other by relative name. `i64` is to mypyc a
machine integer, and to Python an int.

Each field has three feature bits: there, not null and null. The bits that one row (or one array
item, or one map entry) has are its signature. They are typed Any on their way up, which
spares the compiled code a conversion at each step.
"""
