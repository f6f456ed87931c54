"""Says what it hears."""

import ckit

ckit.watch("heard(?x)")
for change in ckit.events():
    ckit.update(
        {ckit.Term("said", fact.args): True for fact in change.added},
        forget=[ckit.Term("said", fact.args) for fact in change.removed],
    )
