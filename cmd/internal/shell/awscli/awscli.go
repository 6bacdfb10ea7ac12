// Package awscli knows which IAM actions the commands of the AWS CLI need.
package awscli

import (
	"slices"
	"strings"

	"scopecheck/cmd/internal/model/iam"
	"scopecheck/cmd/internal/shell/script"
)

// Call is what one command of the AWS CLI asks of IAM.
type Call struct {
	// Command is the service and the operation, such as "eks wait addon-active". It holds no argument.
	Command string   `json:"command"`
	Actions []string `json:"actions,omitempty"`
	// Known is false when the command, or what it needs, could not be worked out.
	Known bool `json:"known"`
	// Tolerated says that the script goes on when the command fails.
	Tolerated bool `json:"tolerated"`
}

// Calls lists what a script asks of AWS as the role that it runs with.
func Calls(trace script.Trace) []Call {
	var calls []Call
	for _, made := range trace.CallsOf("aws") {
		if slices.ContainsFunc(otherIdentity, func(name string) bool { return made.Getenv(name) != "" }) {
			continue
		}
		if call := parseCall(made.Args[1:]); !call.Known || len(call.Actions) > 0 {
			call.Tolerated = made.Tolerated
			calls = append(calls, call)
		}
	}
	return calls
}

// otherIdentity lists the variables with which the CLI acts as someone else, or speaks to something else.
var otherIdentity = []string{"AWS_ACCESS_KEY_ID", "AWS_PROFILE", "AWS_ENDPOINT_URL"}

// prefixes gives the IAM prefix of the services that the CLI names differently.
var prefixes = map[string]string{
	"s3api": "s3", "elb": "elasticloadbalancing", "elbv2": "elasticloadbalancing", "efs": "elasticfilesystem",
	"stepfunctions": "states", "configservice": "config", "deploy": "codedeploy", "emr": "elasticmapreduce",
	"resourcegroupstaggingapi": "tag", "opensearch": "es", "sesv2": "ses", "amp": "aps",
}

// irregular lists the commands whose action is not their own name.
var irregular = map[string][]string{
	"sts get-caller-identity":           {},
	"sts get-session-token":             {},
	"sts assume-role":                   {}, // the other role's trust policy can be enough
	"sts assume-role-with-web-identity": {},
	"eks get-token":                     {},
	"s3 presign":                        {},
	"eks update-kubeconfig":             {"eks:DescribeCluster"},
	"ecr get-login-password":            {"ecr:GetAuthorizationToken"},
	"ecr-public get-login-password":     {"ecr-public:GetAuthorizationToken"},
	"lambda invoke":                     {"lambda:InvokeFunction"},
	"logs tail":                         {"logs:FilterLogEvents"},
	"s3 mb":                             {"s3:CreateBucket"},
	"s3 rb":                             {"s3:DeleteBucket"},
	"s3 rm":                             {"s3:DeleteObject"},
	"s3api head-bucket":                 {"s3:ListBucket"},
	"s3api head-object":                 {"s3:GetObject"},
	"s3api list-buckets":                {"s3:ListAllMyBuckets"},
	"s3api list-objects":                {"s3:ListBucket"},
	"s3api list-objects-v2":             {"s3:ListBucket"},
	"s3api list-object-versions":        {"s3:ListBucketVersions"},
	"s3api delete-objects":              {"s3:DeleteObject"},
	"sqs send-message-batch":            {"sqs:SendMessage"},
	"sqs delete-message-batch":          {"sqs:DeleteMessage"},
}

// switches are the options that take no value and may come before a command's words.
var switches = []string{
	"--debug", "--no-verify-ssl", "--no-paginate", "--no-sign-request", "--no-cli-pager", "--version",
	"--recursive", "--quiet", "--dryrun", "--delete", "--no-progress", "--only-show-errors", "--human-readable", "--summarize",
}

// parseCall works out what the CLI needs for the arguments that follow "aws".
func parseCall(args []string) Call {
	words := positional(args)
	if len(words) < 2 || words[0] == "configure" || slices.Contains(words, "help") || slices.ContainsFunc(args, usesOtherIdentity) {
		return Call{Known: len(words) == 0 || script.Known(words[0])}
	}
	if !script.Known(words[0] + words[1]) {
		return Call{}
	}
	service, operation, rest := words[0], words[1], words[2:]
	call := Call{Command: service + " " + operation}
	if call.Actions, call.Known = irregular[call.Command]; call.Known {
		return call
	}
	if service == "s3" {
		call.Actions = transfer(operation, rest)
		call.Known = len(call.Actions) > 0
		return call
	}
	if prefix, ok := prefixes[service]; ok {
		service = prefix
	}
	names := []string{operation}
	if operation == "wait" && len(rest) > 0 && script.Known(rest[0]) {
		call.Command += " " + rest[0]
		names = polled(rest[0])
	}
	for _, name := range names {
		if action, ok := iam.Lookup(service + ":" + strings.ReplaceAll(name, "-", "")); ok {
			call.Actions, call.Known = []string{action.Name}, true
			break
		}
	}
	return call
}

func usesOtherIdentity(arg string) bool {
	return arg == "--no-sign-request" || strings.HasPrefix(arg, "--profile") || strings.HasPrefix(arg, "--endpoint")
}

func positional(args []string) []string {
	var words []string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case !strings.HasPrefix(arg, "--"):
			words = append(words, arg)
		case !strings.Contains(arg, "=") && !slices.Contains(switches, arg):
			i++
		}
	}
	return words
}

// polled lists the operations that a waiter such as "addon-active" may call: it describes what it waits for.
func polled(waiter string) []string {
	subject := waiter[:max(strings.LastIndex(waiter, "-"), 0)]
	return []string{"describe-" + subject, "describe-" + subject + "s"}
}

// transfer gives the actions of the high-level s3 commands, which depend on the direction.
func transfer(operation string, paths []string) []string {
	remote := func(i int) bool { return i < len(paths) && strings.HasPrefix(paths[i], "s3://") }
	var actions []string
	add := func(applies bool, action string) {
		if applies {
			actions = append(actions, action)
		}
	}
	copies := operation == "cp" || operation == "mv" || operation == "sync"
	add(operation == "ls" && len(paths) == 0, "s3:ListAllMyBuckets")
	add(operation == "ls" && remote(0) || operation == "sync" && (remote(0) || remote(1)), "s3:ListBucket")
	add(copies && remote(0), "s3:GetObject")
	add(copies && remote(1), "s3:PutObject")
	add(operation == "mv" && remote(0), "s3:DeleteObject")
	return actions
}
