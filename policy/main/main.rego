# METADATA
# description: The entry for conftest and plain OPA. Users' own rules may share this package, so it holds little else.
package main

import data.scopecheck.results

# METADATA
# description: The failures, and input that cannot be judged.
# entrypoint: true
deny contains result if some result in results.failures

# METADATA
# description: The warnings, and what was not checked, since conftest has no other place for it.
# entrypoint: true
warn contains result if some result in results.warnings
