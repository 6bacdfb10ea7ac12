# Comments above the first marker are no document.
---
name: first
unset:
nested: {kept: 1, gone: null, deeper: {gone: null}}
listed: [null, {inside: null}]
optional: false
tags: {extra: false}
global: {region: north, zone: null}
part: {enabled: true, size: null, labels: {team: core}}
---
name: second
nested: {added: 2}
