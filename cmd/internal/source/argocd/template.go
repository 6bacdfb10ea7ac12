package argocd

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template"
	"time"

	"github.com/Masterminds/sprig/v3"
	"sigs.k8s.io/yaml"
)

// What one template may write, and how long it may run.
const (
	maxField = 1 << 20
	maxTime  = 5 * time.Second
)

// style fills in an ApplicationSet's templates, in either of Argo CD's two languages.
type style struct {
	goTemplate bool
	options    []string
	parsed     map[string]*template.Template
}

func newStyle(goTemplate bool, options []string) (*style, error) {
	known := []string{"missingkey=default", "missingkey=invalid", "missingkey=zero", "missingkey=error"}
	for _, option := range options {
		if goTemplate && !slices.Contains(known, option) {
			return nil, fmt.Errorf("goTemplateOptions: unknown option %q", option)
		}
	}
	return &style{goTemplate: goTemplate, options: options, parsed: map[string]*template.Template{}}, nil
}

// fill renders every key and string in value.
func (s *style) fill(value any, params table) (filled any, err error) {
	switch value := value.(type) {
	case string:
		return s.text(value, params)
	case []any:
		items := make([]any, len(value))
		for i := range value {
			if items[i], err = s.fill(value[i], params); err != nil {
				return nil, err
			}
		}
		return items, nil
	case table:
		return s.fillTable(value, params)
	default:
		return value, nil
	}
}

func (s *style) fillTable(fields, params table) (table, error) {
	filled := make(table, len(fields))
	for key, value := range fields {
		name, err := s.text(key, params)
		if err != nil {
			return nil, err
		}
		if filled[name], err = s.fill(value, params); err != nil {
			return nil, err
		}
	}
	return filled, nil
}

var plainTag = regexp.MustCompile(`(?s)\{\{.*?\}\}`)

func (s *style) text(source string, params table) (string, error) {
	if !strings.Contains(source, "{{") {
		return source, nil
	}
	if !s.goTemplate {
		return plainTag.ReplaceAllStringFunc(source, func(tag string) string {
			if value, known := params[strings.TrimSpace(tag[2:len(tag)-2])].(string); known {
				return value
			}
			return tag
		}), nil
	}
	parsed, err := s.parse(source)
	if err != nil {
		return "", err
	}
	return executeInTime(parsed, params)
}

// executeInTime leaves a template that overruns to itself, since nothing can stop one.
func executeInTime(parsed *template.Template, params table) (string, error) {
	var out boundedText
	done := make(chan error, 1)
	go func() { done <- parsed.Execute(&out, params) }()
	select {
	case err := <-done:
		return out.String(), err
	case <-time.After(maxTime):
		return "", fmt.Errorf("a template ran for more than %s", maxTime)
	}
}

func (s *style) parse(source string) (*template.Template, error) {
	if parsed, seen := s.parsed[source]; seen {
		return parsed, nil
	}
	parsed, err := template.New("field").Funcs(functions()).Option(s.options...).Parse(source)
	if err == nil {
		s.parsed[source] = parsed
	}
	return parsed, err
}

type boundedText struct{ strings.Builder }

func (b *boundedText) Write(text []byte) (int, error) {
	if b.Len()+len(text) > maxField {
		return 0, errors.New("a template wrote more than 1 MiB")
	}
	return b.Builder.Write(text)
}

// functions are those of the ApplicationSet controller: Sprig less its view of the host, and five more.
var functions = sync.OnceValue(func() template.FuncMap {
	all := sprig.TxtFuncMap()
	delete(all, "env")
	delete(all, "expandenv")
	delete(all, "getHostByName")
	for _, name := range multipliers {
		all[name] = bounded(name, all[name])
	}
	all["normalize"] = normalize
	all["slugify"] = slugify
	all["toYaml"] = func(value any) (string, error) {
		text, err := yaml.Marshal(value)
		return strings.TrimSuffix(string(text), "\n"), err
	}
	all["fromYaml"] = fromYAML[table]
	all["fromYamlArray"] = fromYAML[[]any]
	return all
})

func fromYAML[T any](text string) (value T, err error) {
	err = yaml.Unmarshal([]byte(text), &value)
	return value, err
}

var (
	notInHostname = regexp.MustCompile(`[^-a-z0-9.]`)
	separators    = regexp.MustCompile(`[-.]+`)
)

// normalize makes a DNS name of any text.
func normalize(name string) string {
	name = notInHostname.ReplaceAllString(strings.ToLower(name), "-")
	return strings.Trim(name[:min(len(name), 253)], "-.")
}

// slugify takes an optional length, an optional switch to cut only between words, and a name.
func slugify(first any, rest ...any) string {
	limit, wholeWords, name := 50, true, ""
	for _, argument := range append([]any{first}, rest...) {
		switch argument := argument.(type) {
		case int:
			limit = argument
		case bool:
			wholeWords = argument
		case string:
			name = argument
		}
	}
	slug := separators.ReplaceAllString(normalize(name), "-")
	if limit <= 0 || len(slug) <= limit {
		return slug
	}
	if end := strings.LastIndex(slug[:limit+1], "-"); wholeWords && end > 0 {
		limit = end
	}
	return strings.TrimRight(slug[:limit], "-")
}
