// Package fetch brings what the input refers to into the store.
//
// The input may be a stranger's, and so may every server that it names. So each request passes the list of hosts,
// a credential is tied to its origin, every download is bounded, and what arrives is only ever written to files.
//
// # Versions
//
// A version is first taken as it is written: a chart's version, a tag, a branch or a commit. Else it is a range, and
// gives the highest version in it, and a pre-release only if the range names one.
//
// A full version, a commit or a digest that is in the cache is not asked for again, nor is a URL with a version in its
// path. A range, a branch or a tag such as `latest` is resolved on every `fetch`, and downloaded only if it has moved.
// `check` uses what the last `fetch` resolved. If the server is down, that copy stays, and `fetch` says so.
package fetch
