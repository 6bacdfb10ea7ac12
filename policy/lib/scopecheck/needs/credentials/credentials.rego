# METADATA
# description: A program that is given a kubeconfig asks as the user in that file, and not as its pod's account.
package lib.scopecheck.needs.credentials

# METADATA
# description: Of a container's rows, those that its pod's account must meet. A row that holds regardless says `as_pod`.
rows_of_pod(view, rows) := array.concat(
	[row | some row in rows; row.as_pod],
	[{"unchecked": sprintf("it takes its credentials from the file in %s", [key])}],
) if {
	key := kubeconfig(view)
	some row in rows
	row != {"watch": []}
	not row.as_pod
} else := rows

# METADATA
# description: The flag or variable that gives a container other credentials. Undefined where it uses its pod's.
kubeconfig(view) := key if {
	[key, path] := array.concat(
		[[concat("", ["--", name]), values[count(values) - 1]] |
			some name, values in view.flags
			regex.match(`(?i)^kube[-_]?config([-_]?(path|file))?$`, name)
		],
		[["$KUBECONFIG", path] | path := view.env.KUBECONFIG],
	)[0]
	path != ""
	not _borrows_token(view, path)
}

# Some kubeconfigs only give the server's address, and point to the pod's own token.
_borrows_token(view, path) if {
	some file in view.files
	file.path == path
	[only] := file.data.users
	endswith(only.user.tokenFile, "/run/secrets/kubernetes.io/serviceaccount/token")
}
