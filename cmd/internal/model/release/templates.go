package release

// Templates is what the text of a chart's templates shows, whatever the values.
type Templates struct {
	// Accounts are the names of the ServiceAccounts that they can write.
	Accounts []Name `json:"accounts"`
	// AccountsAskedFor are the names that pods ask for, by the template's file.
	AccountsAskedFor map[string][]Name `json:"accountsAskedFor"`
	// RuleWords are the words of the templates and values that hold RBAC rules.
	RuleWords []string `json:"ruleWords"`
}

// Name is a name as a template writes it. In Pattern, a * stands for each part that is computed.
type Name struct {
	Text    string `json:"text"`
	Pattern string `json:"pattern"`
}
