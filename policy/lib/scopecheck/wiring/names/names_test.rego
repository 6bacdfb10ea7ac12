package lib.scopecheck.wiring.names_test

import data.lib.scopecheck.util.lookup
import data.lib.scopecheck.wiring.names

test_near_names if {
	near := {name |
		some name in ["rel-web-agent", "rel-web-agnet", "acme-web-agent", "agent", "rel-web", "rel-db-agent", "rel-web-server"]
		names.near(name, "rel-web-agent")
	}
	near == {"rel-web-agnet", "acme-web-agent", "agent"}
}

test_the_lookup_offers_every_related_name if {
	spellings := ["web", "Web", "agent", "agnet", "agents", "gent", "rel", "db", "a.b", "b:web"]
	spelt := array.concat(spellings, [concat("-", [start, end]) | some start in ["rel", "acme-web", "web"]; some end in spellings])
	places := [["demo", name] | some name in spelt]
	offered := lookup.alike(places, places)
	related := {[i, j] | some i, left in spelt; some j, right in spelt; names.related(left, right)}
	{[i, j] | some [i, j] in related; not j in offered[i]} == set()
	count(related) > 2 * count(spelt)
	sum([count(positions) | some positions in offered]) < 2 * count(related)
}
