package fix

import (
	"bytes"
	"cmp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// style is how a document is formatted. New text follows it.
type style struct {
	json    bool
	newline string
	// mapIndent is the indentation of a nested map's keys, and listIndent that of a nested list's dashes.
	mapIndent, listIndent int
}

func styleOf(text []byte, at yamldoc.Chunk, root *yamldoc.Node) style {
	s := style{json: at.JSON, newline: "\n"}
	if bytes.Contains(text, []byte("\r\n")) {
		s.newline = "\r\n"
	} else if bytes.Count(text, []byte("\r")) > bytes.Count(text, []byte("\n")) {
		s.newline = "\r"
	}
	yamldoc.Visit(root, nil, func(_ []byte, node *yamldoc.Node) {
		for key, value := range yamldoc.Members(node) {
			if yamldoc.IsFlow(value) || value.Line == key.Line || value.Column < key.Column {
				continue
			}
			if yamldoc.IsMap(value) {
				s.mapIndent = value.Column - key.Column
			} else if yamldoc.IsList(value) {
				s.listIndent = value.Column - key.Column
			}
		}
	})
	s.mapIndent = cmp.Or(s.mapIndent, 2)
	return s
}

// word formats a string, with no quotes where it needs none and the value that it replaces had none.
func (s style) word(text string, old yaml.Style) string {
	const bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-"
	kind, _ := yamldoc.Plain(text)
	switch simple := strings.Trim(text, bare) == "" && !s.json; {
	case simple && old&yaml.SingleQuotedStyle != 0:
		return "'" + text + "'"
	case simple && old&yaml.DoubleQuotedStyle == 0 && kind == yamldoc.String && text[0] != '-' && text[0] != '.':
		return text
	}
	return string(yamldoc.AppendString(nil, text))
}

// inline formats a value on one line.
func (s style) inline(value *yamldoc.Node, old yaml.Style) string {
	switch yamldoc.TypeOf(value) {
	case yamldoc.Map:
		return "{" + strings.Join(s.inlineEntries(value), ", ") + "}"
	case yamldoc.List:
		return "[" + strings.Join(s.inlineEntries(value), ", ") + "]"
	case yamldoc.String:
		return s.word(value.Value, old)
	default:
		return yamldoc.Text(value)
	}
}

func (s style) inlineEntries(value *yamldoc.Node) (entries []string) {
	for key, member := range yamldoc.Members(value) {
		entries = append(entries, s.word(key.Value, 0)+": "+s.inline(member, 0))
	}
	if yamldoc.IsList(value) {
		for _, item := range value.Content {
			entries = append(entries, s.inline(item, 0))
		}
	}
	return entries
}

// block formats the members or items of a value on lines of their own, each after a line break.
func (s style) block(value *yamldoc.Node, indent int) string {
	var out strings.Builder
	line := s.newline + strings.Repeat(" ", indent)
	for key, member := range yamldoc.Members(value) {
		out.WriteString(line + s.word(key.Value, 0) + ":")
		switch {
		case len(member.Content) == 0:
			out.WriteString(" " + s.inline(member, 0))
		case yamldoc.IsList(member):
			out.WriteString(s.block(member, indent+s.listIndent))
		default:
			out.WriteString(s.block(member, indent+s.mapIndent))
		}
	}
	for i := 0; yamldoc.IsList(value) && i < len(value.Content); i++ {
		if item := value.Content[i]; len(item.Content) == 0 {
			out.WriteString(line + "- " + s.inline(item, 0))
		} else {
			out.WriteString(line + "- " + strings.TrimLeft(s.block(item, indent+2), " \r\n"))
		}
	}
	return out.String()
}
