package manifest

import (
	"bytes"
	"strings"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/redact"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// SourceLine returns a line of the object's document with its sensitive values hidden, or "".
func (o *Object) SourceLine(number int) string {
	if o.text == nil || o.Line == 0 {
		return ""
	}
	return o.text.line(number)
}

// ContextLine is SourceLine for a line with no finding of its own. A comment, or a part of a command, is left out.
func (o *Object) ContextLine(number int) string {
	line := o.SourceLine(number)
	if strings.Trim(line, " \t#*\"'") == "" || o.text.redacted().InCommand(number) {
		return ""
	}
	return line
}

// RedactedChunk returns the text of Chunk with its sensitive values hidden.
func (o *Object) RedactedChunk() []byte { return o.text.redacted().Text }

// Redact takes the object's sensitive values out of a finding's text and path.
func (o *Object) Redact(finding *diag.Finding) {
	if o.text == nil || !redact.MayQuote(finding) {
		return
	}
	// A finding about the whole object, or about one that came from no file, can hold only a password.
	isGeneral := finding.Path == "" && finding.Span.Length == 0 || o.Line == 0
	if isGeneral && bytes.IndexByte(o.text.bytes, '@') < 0 || o.root() == nil {
		return
	}
	steps, _ := yamldoc.Walk(o.node, finding.Path, o.AnyCase)
	o.text.redacted().Finding(finding, steps)
}

func (t *chunkText) redacted() *redact.Document {
	t.redactOnce.Do(func() {
		tree := t.tree
		if tree.Root == nil || tree.Rewritten {
			tree, _ = yamldoc.ParseAsWritten(t.bytes, t.at)
		}
		t.document = redact.New(t.bytes, t.at, tree)
	})
	return t.document
}

// line uses an index, since one document can hold thousands of objects, each with its findings.
func (t *chunkText) line(number int) string {
	text := t.redacted().Text
	t.indexOnce.Do(func() {
		t.lineStarts = make([]int, 0, bytes.Count(text, []byte("\n"))+1)
		start := 0
		for line := range bytes.Lines(text) {
			t.lineStarts = append(t.lineStarts, start)
			start += len(line)
		}
	})
	at := t.at
	if i := number - at.Line; i > 0 && i < len(t.lineStarts) {
		text, at = text[t.lineStarts[i]:], yamldoc.Chunk{Line: number, Column: 1}
	}
	line, _ := yamldoc.Line(text, at, number)
	return line
}
