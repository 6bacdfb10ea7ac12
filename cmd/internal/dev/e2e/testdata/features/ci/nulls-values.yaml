nested: {kept: null}
part: {labels: {tier: null}}
tags: {extra: true}
