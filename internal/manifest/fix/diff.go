package fix

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/redact"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// hunk is a run of changed lines. In each version it has count lines, which follow the first skipped ones.
type hunk struct{ old, new lineRange }

type lineRange struct{ skipped, count int }

func (r lineRange) end() int { return r.skipped + r.count }

// changedLines compares two versions of a chunk.
func changedLines(before, after []byte, at yamldoc.Chunk) []hunk {
	before, after = yamldoc.WithLineFeeds(before), yamldoc.WithLineFeeds(after)
	if at.Column > 1 {
		// This stands for the start of the chunk's first line.
		before, after = slices.Concat([]byte("..."), before), slices.Concat([]byte("..."), after)
	}
	// The library hashes every line, and as a rule only one differs.
	old, changed := slices.Collect(bytes.Lines(before)), slices.Collect(bytes.Lines(after))
	same := 0
	for same < min(len(old), len(changed)) && bytes.Equal(old[same], changed[same]) {
		same++
	}
	if same < len(old) && len(old) == len(changed) && slices.EqualFunc(old[same+1:], changed[same+1:], bytes.Equal) {
		return []hunk{{lineRange{same, 1}, lineRange{same, 1}}}
	}
	return hunksOf(string(diff.Diff("old", before, "new", after)))
}

// addHunk joins a hunk to the one before if they touch, as those of two JSON values on one line do.
func (f *File) addHunk(h hunk) {
	if len(f.hunks) == 0 || f.hunks[len(f.hunks)-1].old.end() < h.old.skipped {
		f.hunks = append(f.hunks, h)
		return
	}
	last := &f.hunks[len(f.hunks)-1]
	last.old.count, last.new.count = h.old.end()-last.old.skipped, h.new.end()-last.new.skipped
}

// Diff returns the repairs as a unified diff with no context lines, which could be anything, and with control
// characters escaped. It reports whether values are hidden or escaped in it, for then it does not apply.
func (f *File) Diff() (text string, hides bool) {
	var oldNumbers, newNumbers []int
	for _, h := range f.hunks {
		for i := range h.old.count {
			oldNumbers = append(oldNumbers, h.old.skipped+i+1)
		}
		for i := range h.new.count {
			newNumbers = append(newNumbers, h.new.skipped+i+1)
		}
	}
	removed, hidesOld := redact.Lines(f.before.text, oldNumbers, f.before.redacted)
	added, hidesNew := redact.Lines(f.after.text, newNumbers, f.after.redacted)

	var out strings.Builder
	name := diag.Printable(filepath.ToSlash(f.Name))
	if strings.Contains(name, " ") {
		// patch ends a name at a space, unless a tab follows it.
		name += "\t"
	}
	fmt.Fprintf(&out, "diff %s %[1]s\n--- %[1]s\n+++ %[1]s\n", name)
	escapes := false
	for _, h := range f.hunks {
		// An empty range is named by the line before it.
		fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n",
			h.old.skipped+min(h.old.count, 1), h.old.count, h.new.skipped+min(h.new.count, 1), h.new.count)
		escapes = writeLines(&out, "-", removed[:h.old.count]) || escapes
		escapes = writeLines(&out, "+", added[:h.new.count]) || escapes
		removed, added = removed[h.old.count:], added[h.new.count:]
	}
	return out.String(), hidesOld || hidesNew || escapes
}

// hunksOf finds the changed lines in a unified diff. The library always adds context.
func hunksOf(unified string) (hunks []hunk) {
	var oldLine, newLine int
	_, body, _ := strings.Cut(unified, "+++ new\n")
	inHunk := false
	for line := range strings.Lines(body) {
		if (line[0] == '-' || line[0] == '+') && !inHunk {
			var h hunk
			h.old.skipped, h.new.skipped = oldLine, newLine
			hunks = append(hunks, h)
			inHunk = true
		}
		switch line[0] {
		case '@':
			_, _ = fmt.Sscanf(line, "@@ -%d,%d +%d", &oldLine, new(int), &newLine) // The library wrote it.
			oldLine, newLine, inHunk = oldLine-1, newLine-1, false
		case ' ':
			oldLine, newLine, inHunk = oldLine+1, newLine+1, false
		case '-':
			hunks[len(hunks)-1].old.count++
			oldLine++
		case '+':
			hunks[len(hunks)-1].new.count++
			newLine++
		}
	}
	return hunks
}

// writeLines reports whether it had to escape a character.
func writeLines(out *strings.Builder, sign string, lines []string) (escapes bool) {
	for _, line := range lines {
		text := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		parts := strings.Split(text, "\t")
		for i, part := range parts {
			parts[i] = diag.Printable(part)
		}
		shown := strings.Replace(strings.Join(parts, "\t"), `\ufeff`, yamldoc.BOM, 1)
		escapes = escapes || shown != text
		out.WriteString(sign + shown + line[len(text):])
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
	return escapes
}
