package describe

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"scopecheck/cmd/internal/query/inspect"
	"scopecheck/cmd/internal/report"
)

// Mermaid draws links as a flowchart, with the broken ones red and crossed.
func Mermaid(out io.Writer, links []inspect.Link) {
	fmt.Fprintln(out, "flowchart LR")
	nodes := map[string]string{}
	node := func(id string) string {
		if nodes[id] == "" {
			nodes[id] = "n" + strconv.Itoa(len(nodes)+1)
			fmt.Fprintf(out, "  %s[%s]\n", nodes[id], mermaidText(report.Label(id)))
		}
		return nodes[id]
	}
	var broken []string
	for i, link := range links {
		from, to, arrow := node(link.From), node(link.To), "-->"
		if len(link.Faults) > 0 {
			arrow = "-.-x|" + mermaidText(link.Faults...) + "|"
			broken = append(broken, strconv.Itoa(i))
		}
		fmt.Fprintf(out, "  %s %s %s\n", from, arrow, to)
	}
	if broken != nil {
		fmt.Fprintf(out, "  linkStyle %s stroke:red,color:red\n", strings.Join(broken, ","))
	}
}

func mermaidText(lines ...string) string {
	quoted := make([]string, len(lines))
	for i, line := range lines {
		quoted[i] = withEntities(line, "#%d;")
	}
	return `"` + strings.Join(quoted, "<br>") + `"`
}
