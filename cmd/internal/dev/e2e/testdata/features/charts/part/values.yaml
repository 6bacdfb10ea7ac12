size: 3
own: null
labels: {tier: back}
shared: {port: 80}
global: {zone: a}
