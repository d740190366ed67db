package manifest

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// parse returns the objects of a chunk with their JSON, not yet decoded, and whether the chunk looks like a manifest.
func parse(file string, data []byte, at yamldoc.Chunk) (objects []*Object, isManifest bool) {
	t := &chunkText{bytes: yamldoc.Clean(data), at: at}
	base := Object{File: file, Line: at.Line, Template: helmSource(t.bytes), text: t}
	tree, problem := yamldoc.Parse(t.bytes, at)
	if problem != nil {
		return []*Object{base.failed(problem)}, at.List != nil || t.looksLikeManifest()
	}
	root := tree.Root
	if root == nil {
		return nil, false
	}
	t.tree = tree
	isManifest = at.List != nil || hasObjectKeys(func(key string) bool { return yamldoc.Get(root, key) != nil })
	switch header := headerOf(root); {
	case at.List == nil && isArmada(root):
		objects, isManifest = armadaJobs(base, root), isSurelyArmada(root)
	case at.List == nil && holdsItems(root, header):
		objects = listItems(base, root, header)
	default:
		objects = []*Object{base.at(root, at.List)}
	}
	if len(objects) > 0 {
		reportSilentLosses(objects, tree)
	}
	return objects, isManifest
}

// failed returns the object for a document that cannot be read.
func (o Object) failed(problem *yamldoc.Problem) *Object {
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

// hasObjectKeys tells a manifest with a typo in it from Helm's values, a Chart.yaml or a CI file.
func hasObjectKeys(has func(key string) bool) bool {
	found := 0
	for _, key := range []string{"apiVersion", "kind", "metadata"} {
		if has(key) {
			found++
		}
	}
	return found >= 2
}

// looksLikeManifest is the guess for text that does not parse.
func (t *chunkText) looksLikeManifest() bool {
	plain := append([]byte("\n"), bytes.ReplaceAll(t.bytes, []byte{0}, nil)...)
	has := func(key string) bool {
		return bytes.Contains(plain, []byte("\n"+key+":")) || bytes.Contains(plain, []byte(`"`+key+`":`))
	}
	return hasObjectKeys(has) || has("jobSetId") || has("apiVersion") && has("items")
}

func headerOf(node *yamldoc.Node) yamldoc.Header {
	return yamldoc.Header{APIVersion: yamldoc.GetString(node, "apiVersion"), Kind: yamldoc.GetString(node, "kind")}
}

// holdsItems tells a list from a custom kind whose name ends in "List".
func holdsItems(node *yamldoc.Node, header yamldoc.Header) bool {
	return header.IsList() && (header.Kind == "List" || yamldoc.Get(node, "items") != nil)
}

func listItems(base Object, list *yamldoc.Node, header yamldoc.Header) []*Object {
	items := yamldoc.Get(list, "items")
	if !yamldoc.IsList(items) {
		if yamldoc.IsNull(items) {
			return nil
		}
		base.node, base.Line = list, list.Line
		base.Kind = header.Kind
		base.report(RuleNotAnObject, "items", items, "a List's items must be a list, not %s", yamldoc.TypeOf(items))
		return []*Object{&base}
	}
	base.inPage = yamldoc.GetString(yamldoc.Get(list, "metadata"), "continue") != ""
	objects := make([]*Object, len(items.Content))
	for i, item := range items.Content {
		objects[i] = base.at(yamldoc.Follow(item), &header)
		objects[i].itemPath = fmt.Sprintf("items[%d]", i)
	}
	return objects
}

// itemHeader gives an item of a JobList the kind that it may leave out.
func itemHeader(item yamldoc.Header, list *yamldoc.Header) yamldoc.Header {
	if list != nil && list.Kind != "List" && item == (yamldoc.Header{}) {
		return yamldoc.Header{APIVersion: list.APIVersion, Kind: strings.TrimSuffix(list.Kind, "List")}
	}
	return item
}

// at returns the object at a node, which is an item if list is not nil.
func (o Object) at(node *yamldoc.Node, list *yamldoc.Header) *Object {
	header := itemHeader(headerOf(node), list)
	metadata := yamldoc.Get(node, "metadata")
	o.node = node
	if o.Line > 0 {
		o.Line = node.Line
	}
	o.APIVersion, o.Kind = header.APIVersion, header.Kind
	o.Namespace = yamldoc.GetString(metadata, "namespace")
	o.Name = cmp.Or(yamldoc.GetString(metadata, "name"), yamldoc.GetString(metadata, "generateName"))
	switch {
	case yamldoc.IsList(node):
		o.report(RuleNotAnObject, "", node, "the document is a list, and kubectl reads only objects").
			Helpf("put \"---\" between the objects, or make them the items of a List")
	case !yamldoc.IsMap(node):
		o.report(RuleNotAnObject, "", node, "the document is %s, not an object with apiVersion and kind",
			yamldoc.TypeOf(node))
	case o.APIVersion == "" || o.Kind == "":
		o.reportMissingHeader()
	case list != nil && holdsItems(node, header):
		o.report(RuleNotAnObject, "kind", yamldoc.Get(node, "kind"), "kubectl does not read a List inside a List").
			Helpf("move its items up into the outer List")
	default:
		size := 0
		if list == nil || o.text.at.List != nil {
			size = len(o.text.bytes)
		}
		o.JSON = yamldoc.AppendJSON(make([]byte, 0, size), node)
		o.Type = kinds.Find(o.APIVersion, o.Kind)
		if o.Type == nil {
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
	for key := range yamldoc.Members(o.node) {
		written = append(written, key.Value)
	}
	finding := o.report(RuleNotAnObject, missing[0], o.node, "the document has no %s", strings.Join(missing, " and no "))
	switch near, found := diag.Nearest(missing[0], written); {
	case slices.Contains(written, "NOTES") || slices.Contains(written, "LAST DEPLOYED"):
		finding.Help = yamldoc.NotesHelp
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
