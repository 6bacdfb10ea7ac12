apiVersion: v2
name: app
version: 1.0.0
appVersion: 2.5.0
keywords: [one, two]
annotations: {team: core}
maintainers: [{name: core}]
