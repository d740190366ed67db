package fix

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// replace writes a new value in the place of a member's or an item's. An anchor on the old one stays.
func (l *layout) replace(step yamldoc.Step, value *yamldoc.Node) (splice, bool) {
	old := cmp.Or(l.written[positionOf(step.Value)], step.Value)
	text := l.inline(value, old.Style)
	if end, ok := l.End(old); ok && (old.Value != "" || old.Style != 0) {
		return splice{start: l.Content(old), end: end, text: text}, true
	}
	if step.Key == nil {
		return splice{}, false
	}
	keyEnd, ok := l.End(step.Key)
	start := l.Skip(keyEnd, "") + 1
	if !ok || l.ByteAt(start-1) != ':' {
		return splice{}, false
	}
	if old.Kind == yaml.ScalarNode && old.Value == "" && old.Style == 0 {
		return splice{start: start, end: start, text: " " + text}, true
	}
	// A block is replaced whole, unless that would lose a comment.
	end := l.entryEnd(step)
	ok = start <= end && !bytes.Contains(l.text[start:end], []byte("#"))
	return splice{start: start, end: end, text: " " + text}, ok
}

// extend writes the members or items of more after the last of a map or list.
func (l *layout) extend(target, more *yamldoc.Node) (splice, bool) {
	entries := l.entries(target)
	if len(entries) == 0 {
		at := l.Content(target) + 1
		return splice{start: at, end: at, text: strings.Join(l.inlineEntries(more), ", ")}, at <= len(l.text)
	}
	last := entries[len(entries)-1]
	if !yamldoc.IsFlow(target) {
		start, at := l.entry(last), l.entryEnd(last)
		indent := start - l.LineStart(start)
		if at == len(l.text) && last.Key != nil && endsInBlockScalar(last.Value) {
			// A line break after the scalar would become part of it, so the new members go before the last.
			text := strings.TrimLeft(l.block(more, indent), " \r\n") + l.newline + strings.Repeat(" ", indent)
			return splice{start: start, end: start, text: text}, true
		}
		return splice{start: at, end: at, text: l.block(more, indent)}, true
	}
	separator, start := ", ", l.Start(cmp.Or(last.Key, last.Value))
	if indent := l.text[l.LineStart(start):start]; len(bytes.TrimSpace(indent)) == 0 {
		separator = "," + l.newline + string(indent)
	}
	at, ok := l.End(last.Value)
	return splice{start: at, end: at, text: separator + strings.Join(l.inlineEntries(more), separator)}, ok
}

func endsInBlockScalar(node *yamldoc.Node) bool {
	for len(node.Content) > 0 {
		node = node.Content[len(node.Content)-1]
	}
	return node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
}

// exchange writes the members or items of more in the place of the only one of a map or list.
func (l *layout) exchange(target, more *yamldoc.Node) (splice, bool) {
	only := l.entries(target)[0]
	end, ok := l.End(only.Value)
	if yamldoc.IsFlow(target) {
		start := l.Start(cmp.Or(only.Key, only.Value))
		return splice{start: start, end: end, text: strings.Join(l.inlineEntries(more), ", ")}, ok
	}
	start := l.entry(only)
	return splice{start: start, end: end, text: strings.TrimLeft(l.block(more, start-l.LineStart(start)), " \r\n")}, ok
}

// remove takes a member or an item out of from, which outer leads to.
func (l *layout) remove(from *yamldoc.Node, step, outer yamldoc.Step) (splice, bool) {
	entries := l.entries(from)
	i := slices.IndexFunc(entries, func(entry yamldoc.Step) bool {
		return positionOf(entry.Value) == positionOf(step.Value)
	})
	switch {
	case i < 0:
		// It comes from a merge.
		return splice{}, false
	case len(entries) == 1:
		return l.replace(outer, &yamldoc.Node{Kind: from.Kind})
	case yamldoc.IsFlow(from) && i == len(entries)-1:
		start, startKnown := l.End(entries[i-1].Value)
		end, endKnown := l.End(entries[i].Value)
		ok := startKnown && endKnown && start <= end && !bytes.Contains(l.text[start:end], []byte(" #"))
		return splice{start: start, end: end}, ok
	case yamldoc.IsFlow(from):
		end, ok := l.End(entries[i].Value)
		end = l.Skip(end, "") + 1
		if !ok || l.ByteAt(end-1) != ',' {
			return splice{}, false
		}
		end = len(l.text) - len(bytes.TrimLeft(l.text[end:], " \t\r\n"))
		return splice{start: l.Start(cmp.Or(step.Key, step.Value)), end: end}, true
	}
	start, end := l.entry(entries[i]), l.entryEnd(entries[i])
	before := l.text[:start]
	if comments := l.comments(entries[i]); len(comments) > 0 {
		indent := strings.Repeat(" ", start-l.LineStart(start))
		return splice{start: start, end: end, text: strings.Join(comments, l.newline+indent)}, true
	}
	if line := l.LineStart(start); line > 0 && l.ByteAt(line-1) == '\n' && len(bytes.TrimSpace(before[line:])) == 0 {
		before = bytes.TrimSuffix(before[:line-1], []byte("\r"))
		return splice{start: len(before), end: end}, true
	}
	// The entry follows a dash or starts the text, and the next one moves up into its place.
	return splice{start: start, end: len(l.text) - len(bytes.TrimLeft(l.text[end:], " \r\n"))}, true
}
