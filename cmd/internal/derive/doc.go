// Package derive finds a program's needs in evidence: its source code, its log, or the API server's audit log.
//
// # Logs
//
//   - a pod's: Forbidden messages in the current wording, that of 1.11 and older, and refused escalations; plain, in
//     klog, escaped in JSON, or in a Python `ApiException`
//   - the API server's audit log, one event or `EventList` a line: every request of a ServiceAccount, allowed or
//     refused, except discovery
//
// Both may be gzipped, and are streamed in constant memory. More than 3 names of a resource become `anyName`, as a
// pod's name always does, and more than 8 namespaces become `scope: cluster`. Each reason names its account; `--as`
// keeps one.
package derive
