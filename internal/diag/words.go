package diag

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that written is most likely a typo of.
func Nearest(written string, candidates []string) (string, bool) {
	written = strings.ToLower(written)
	// Longer words may have more typos, but a word that must be replaced whole is none.
	best, bestDistance := "", min(len(written)/3+2, 5, max(len(written), 1))
	for _, candidate := range candidates {
		// Lengths bound the distance from below, which keeps huge inputs cheap.
		if gap := len(candidate) - len(written); gap > bestDistance || -gap > bestDistance {
			continue
		}
		lower := strings.ToLower(candidate)
		distance := levenshtein.ComputeDistance(written, lower)
		// One letter parts a GPU from a CPU, and nobody who writes the first means the second.
		if distance == 1 && strings.Contains(written, "gpu") && strings.Replace(written, "gpu", "cpu", 1) == lower {
			continue
		}
		if distance < bestDistance || distance == bestDistance && best != "" && candidate < best {
			best, bestDistance = candidate, distance
		}
	}
	return best, best != ""
}

// Count formats an amount with its noun: "1 node", "3 nodes".
func Count[N int | int32 | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Verb returns the form of a verb that goes with an amount.
func Verb(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// ListVisible is List for things of which the reader may see only some. Those of other namespaces are counted.
func ListVisible(names []string, all int, noun string) string {
	if hidden := all - len(names); hidden > 0 {
		names = append([]string{Count(hidden, noun) + " of other namespaces"}, names...)
	}
	return List(names)
}

// List formats names as "a, b and c", and cuts a long list short.
func List(names []string) string { return join(names, "and") }

// Choice formats names as "a, b or c", and cuts a long list short.
func Choice(names []string) string { return join(names, "or") }

func join(names []string, conjunction string) string {
	const maxNames = 6
	switch {
	case len(names) == 0:
		return "none"
	case len(names) == 1:
		return names[0]
	case len(names) > maxNames:
		return fmt.Sprintf("%s %s %d more", strings.Join(names[:maxNames-1], ", "), conjunction, len(names)-maxNames+1)
	}
	return strings.Join(names[:len(names)-1], ", ") + " " + conjunction + " " + names[len(names)-1]
}

// Printable formats control and direction characters as escapes, so that users' text stays one line of text.
func Printable(text string) string {
	if !strings.ContainsFunc(text, unprintable) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if unprintable(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func unprintable(r rune) bool {
	return (r < ' ' || r > '~') && (!unicode.IsGraphic(r) || r == unicode.ReplacementChar)
}

// ShellQuote returns text as one word of a POSIX shell.
func ShellQuote(text string) string {
	if strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789/._-") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
