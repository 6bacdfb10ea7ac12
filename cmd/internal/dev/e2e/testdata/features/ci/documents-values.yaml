name: given
---
part: {enabled: false}
