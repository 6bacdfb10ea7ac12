// Package python reads the requests that a program makes through the official kubernetes client
// or kubernetes_asyncio, whose methods spell verb, scope and resource in their names.
//
// The methods of `kubernetes` and `kubernetes_asyncio` are read by name, with `Watch().stream`, `stream`, custom
// objects and leader locks. Constants are followed through names, and through parameters that every caller fills alike.
// `getattr` on a table of method names gives each as optional. The dynamic client, `create_from_yaml`, `call_api`, and
// kopf, pykube, lightkube and kr8s are listed as unresolved.
package python
