package manifest

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/document"
	"github.com/willrun/willrun/internal/kinds"
)

// parse returns the objects of a piece with their JSON, not yet decoded, and whether the piece is meant as a manifest.
func parse(file string, data []byte, at document.Piece) (objects []*Object, meant bool) {
	t := &text{bytes: document.Clean(data), at: at}
	blank := Object{File: file, Line: at.Line, Template: helmSource(t.bytes), text: t}
	tree, problem := document.Parse(t.bytes, at)
	if problem != nil {
		return []*Object{blank.failed(problem)}, at.List != nil || t.looksMeant()
	}
	root := tree.Root
	if root == nil {
		return nil, false
	}
	blank.extreme = tree.Extreme
	meant = at.List != nil || hasObjectKeys(func(key string) bool { return document.Get(root, key) != nil })
	switch header := headerOf(root); {
	case at.List == nil && isArmada(root):
		objects, meant = armadaJobs(blank, root), isSurelyArmada(root)
	case at.List == nil && holdsItems(root, header):
		objects = listItems(blank, root, header)
	default:
		objects = []*Object{blank.at(root, at.List)}
	}
	if len(objects) > 0 {
		reportLosses(objects, tree)
	}
	return objects, meant
}

// failed returns the object for a document that cannot be read.
func (o Object) failed(problem *document.Problem) *Object {
	finding := diag.Finding{Rule: RuleSyntax, Message: problem.Message, Help: problem.Help}
	if problem.OverLimit {
		finding.Rule = RuleOverLimit
	}
	if o.Line > 0 {
		finding.Span = diag.Span{Line: problem.Line, Column: problem.Column, Length: 1}
	}
	o.Findings = []diag.Finding{finding}
	return &o
}

// hasObjectKeys tells a manifest with a slip in it from Helm's values, a Chart.yaml or a CI file.
func hasObjectKeys(has func(key string) bool) bool {
	found := 0
	for _, key := range []string{"apiVersion", "kind", "metadata"} {
		if has(key) {
			found++
		}
	}
	return found >= 2
}

// looksMeant is the guess for text that does not parse.
func (t *text) looksMeant() bool {
	plain := append([]byte("\n"), bytes.ReplaceAll(t.bytes, []byte{0}, nil)...)
	has := func(key string) bool {
		return bytes.Contains(plain, []byte("\n"+key+":")) || bytes.Contains(plain, []byte(`"`+key+`":`))
	}
	return hasObjectKeys(has) || has("jobSetId") || has("apiVersion") && has("items")
}

func headerOf(node *document.Node) document.Header {
	return document.Header{APIVersion: document.GetString(node, "apiVersion"), Kind: document.GetString(node, "kind")}
}

// holdsItems tells a list from a custom kind whose name ends in "List".
func holdsItems(node *document.Node, header document.Header) bool {
	return header.IsList() && (header.Kind == "List" || document.Get(node, "items") != nil)
}

func listItems(blank Object, list *document.Node, header document.Header) []*Object {
	items := document.Get(list, "items")
	if !document.IsList(items) {
		if document.IsNull(items) {
			return nil
		}
		blank.Line, blank.Kind, blank.node = list.Line, header.Kind, list
		blank.report(RuleNotAnObject, "items", items, "a List's items must be a list, not %s", document.TypeOf(items))
		return []*Object{&blank}
	}
	objects := make([]*Object, len(items.Content))
	for i, item := range items.Content {
		objects[i] = blank.at(document.Follow(item), &header)
		objects[i].within = fmt.Sprintf("items[%d]", i)
	}
	return objects
}

// itemHeader gives an item of a JobList the kind that it may leave out.
func itemHeader(item document.Header, list *document.Header) document.Header {
	if list != nil && list.Kind != "List" && item == (document.Header{}) {
		return document.Header{APIVersion: list.APIVersion, Kind: strings.TrimSuffix(list.Kind, "List")}
	}
	return item
}

// at returns the object at a node, which is an item if list is not nil.
func (o Object) at(node *document.Node, list *document.Header) *Object {
	header, metadata := itemHeader(headerOf(node), list), document.Get(node, "metadata")
	if o.node = node; o.Line > 0 {
		o.Line = node.Line
	}
	o.APIVersion, o.Kind = header.APIVersion, header.Kind
	o.Namespace = document.GetString(metadata, "namespace")
	o.Name = cmp.Or(document.GetString(metadata, "name"), document.GetString(metadata, "generateName"))
	switch {
	case document.IsList(node):
		o.report(RuleNotAnObject, "", node, "the document is a list, and kubectl reads only objects").
			Helpf("put \"---\" between the objects, or make them the items of a List")
	case !document.IsMap(node):
		o.report(RuleNotAnObject, "", node, "the document is %s, not an object with apiVersion and kind", document.TypeOf(node))
	case o.APIVersion == "" || o.Kind == "":
		o.reportMissingHeader()
	case list != nil && holdsItems(node, header):
		o.report(RuleNotAnObject, "kind", document.Get(node, "kind"), "kubectl does not read a List inside a List").
			Helpf("move its items up into the outer List")
	default:
		size := 0
		if list == nil || o.text.at.List != nil {
			size = len(o.text.bytes)
		}
		o.JSON = document.AppendJSON(make([]byte, 0, size), node)
		if o.Type = kinds.Find(o.APIVersion, o.Kind); o.Type == nil {
			o.checkHeader()
		}
	}
	return &o
}

func (o *Object) reportMissingHeader() {
	var missing, written []string
	if o.APIVersion == "" {
		missing = append(missing, "apiVersion")
	}
	if o.Kind == "" {
		missing = append(missing, "kind")
	}
	for key := range document.Members(o.node) {
		written = append(written, key.Value)
	}
	finding := o.report(RuleNotAnObject, missing[0], o.node, "the document has no %s", strings.Join(missing, " and no "))
	switch near, found := diag.Nearest(missing[0], written); {
	case slices.Contains(written, "NOTES") || slices.Contains(written, "LAST DEPLOYED"):
		finding.Help = document.NotesHelp
	case slices.ContainsFunc(written, func(key string) bool { return strings.HasPrefix(key, "//") }):
		finding.Helpf("remove the comment: JSON has none, so it is read as part of a key")
	case found && near != missing[0]:
		finding.Helpf("did you mean %q where it says %q?", missing[0], near)
	case builtinNamed(o.Kind) != nil:
		finding.Helpf("add \"apiVersion: %s\"", builtinNamed(o.Kind).GroupVersion())
	}
}

// helmSource returns the file that "helm template" names in a comment above each document.
func helmSource(text []byte) string {
	for line := range bytes.Lines(text) {
		if name, ok := bytes.CutPrefix(line, []byte("# Source: ")); ok {
			return string(bytes.TrimSpace(name))
		}
		if line[0] != '#' && len(bytes.TrimSpace(line)) > 0 {
			break
		}
	}
	return ""
}
