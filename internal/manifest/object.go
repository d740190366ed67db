// Package manifest turns files into typed objects, as kubectl and the API server would, and says where they differ
// from what the author meant.
package manifest

import (
	"fmt"
	"sync"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/redact"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// The rules that reading reports. Their severities and descriptions are in rules/input.
const (
	RuleSyntax           = "syntax-error"
	RuleOverLimit        = "over-limit"
	RuleNotAnObject      = "not-an-object"
	RuleRemovedAPI       = "removed-api-version"
	RuleWrongKind        = "wrong-kind"
	RuleUnknownField     = "unknown-field"
	RuleMaybeNewerField  = "unrecognized-field"
	RuleDroppedField     = "armada-dropped-key"
	RuleWrongType        = "wrong-type"
	RuleBadQuantity      = "bad-quantity"
	RuleDuplicateKey     = "duplicate-key"
	RuleIgnoredText      = "ignored-text"
	RuleTemplateLeftover = "template-leftover"
	RulePlaceholder      = "unfilled-placeholder"
)

// Object is one object of the input, or a document that failed to be one.
type Object struct {
	File string
	Line int

	APIVersion, Kind string
	// Name is the generateName where there is no name.
	Namespace, Name string
	// Type is nil when the kind is not known or the document does not parse.
	Type *kinds.Kind
	// Value is in the version that rules read, and holds all that could be decoded. It is nil when Type is.
	Value kinds.Object
	// JSON is the object as kubectl would send it.
	JSON []byte
	// Template is the chart's file that Helm made the object from.
	Template string
	// AnyCase is set where keys match in any letter case, as in an Armada submit file.
	AnyCase bool
	// Findings are the problems met in reading, each with a rule's name but not yet a severity.
	Findings []diag.Finding

	text *chunkText
	// node is where paths start. It is nil until needed for an object that came as JSON.
	node *yamldoc.Node
	// itemPath is the path of node in its chunk: "items[3]" in a List that was parsed whole.
	itemPath string
	// inPage is set when that List has metadata.continue.
	inPage bool
	// reportAll lifts the limit on the findings of decoding.
	reportAll bool
}

// chunkText is the text of one chunk, shared by the objects in it.
type chunkText struct {
	bytes []byte
	at    yamldoc.Chunk
	// tree is empty for JSON that was read without one.
	tree yamldoc.Tree

	// document and lineStarts are made when a finding first needs them.
	document   *redact.Document
	redactOnce sync.Once
	lineStarts []int
	indexOnce  sync.Once
}

func (o *Object) root() *yamldoc.Node {
	if o.node == nil && o.text != nil {
		o.node = o.Tree().Root
	}
	return o.node
}

// Locate returns where a field is written: a scalar's value, else the key, and for a missing field its nearest parent.
// It is zero for an object that came from no file.
func (o *Object) Locate(path string) diag.Span {
	if o.Line == 0 || o.root() == nil {
		return diag.Span{Line: o.Line, Column: min(o.Line, 1)}
	}
	node := yamldoc.Find(o.node, path, o.AnyCase)
	if path == "" && o.Line != node.Line {
		// The object is one of several that share a root.
		return diag.Span{Line: o.Line, Column: 1}
	}
	return o.span(node)
}

func (o *Object) span(node *yamldoc.Node) diag.Span {
	if o.Line == 0 {
		return diag.Span{}
	}
	return diag.Span{Line: node.Line, Column: node.Column, Length: yamldoc.Width(node)}
}

// report adds a finding. The result is valid until the next call.
func (o *Object) report(rule, path string, at *yamldoc.Node, format string, args ...any) *diag.Finding {
	o.Findings = append(o.Findings, diag.Finding{
		Rule: rule, Path: path, Span: o.span(at), Message: fmt.Sprintf(format, args...),
	})
	return &o.Findings[len(o.Findings)-1]
}

// Chunk returns the text that the object was read from, which it may share with others, and its place in the file.
func (o *Object) Chunk() ([]byte, yamldoc.Chunk) { return o.text.bytes, o.text.at }

// Tree returns the parsed chunk, which must not be changed.
func (o *Object) Tree() yamldoc.Tree {
	tree := o.text.tree
	if tree.Root == nil && o.JSON != nil {
		tree, _ = yamldoc.Parse(o.text.bytes, o.text.at)
	}
	return tree
}

// DropTree frees most of the memory of an object that is kept for long. Its text is parsed again if need be.
// It does nothing for one that shares its chunk.
func (o *Object) DropTree() {
	if o.node == o.text.tree.Root && !o.AnyCase {
		o.node, o.text = nil, &chunkText{bytes: o.text.bytes, at: o.text.at}
	}
}

// PathInChunk returns the path from the root of the object's chunk to one of the object's fields.
func (o *Object) PathInChunk(path string) string {
	if o.itemPath == "" {
		return path
	}
	return o.itemPath + "." + path
}

// ListLine returns the line on which the List starts that has the object as an item, or 0.
func (o *Object) ListLine() int {
	switch {
	case o.itemPath != "":
		return o.text.at.Line
	case o.text != nil && o.text.at.List != nil:
		return o.text.at.ListLine
	}
	return 0
}

// InListPage reports whether the object is an item of a list that is only one page of a longer one.
func (o *Object) InListPage() bool {
	return o.inPage || o.text != nil && o.text.at.List != nil && o.text.at.List.Continued
}
