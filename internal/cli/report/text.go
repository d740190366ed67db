package report

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine/instead"
)

// text is the format for people: a first line that stands alone, their own text, the evidence, one thing to do.
type text struct {
	*bufio.Writer
	Options
	// printedNotes holds what a run shows once: the notes about the whole cluster, and the footer's help.
	printedNotes map[string]bool
	// said holds the evidence and advice of the object that is being printed, so that none comes twice.
	said map[string]bool
	blocks
	footer
}

func newText(out *bufio.Writer, options Options) format {
	return &text{Writer: out, Options: options, printedNotes: map[string]bool{}, said: map[string]bool{}}
}

const (
	bold   = "1"
	red    = "1;31"
	green  = "1;32"
	yellow = "1;33"
	blue   = "1;34"
	cyan   = "1;36"
)

var (
	severityColors = [...]string{diag.Note: cyan, diag.Warning: yellow, diag.Error: red}
	verdictColors  = [...]string{
		diag.Valid: green, diag.Runs: green, diag.Waits: yellow, diag.Unknown: cyan, diag.Never: red, diag.Invalid: red,
	}
	verdictMeanings = [...]string{
		diag.Never: " (it would not start even if every other workload finished)", diag.Invalid: "",
	}
)

func (t *text) paint(color, s string) string {
	if !t.Color {
		return s
	}
	return "\x1b[" + color + "m" + s + "\x1b[0m"
}

func (t *text) object(object *Object) {
	isProblem := func(f Finding) bool { return t.isProblem(&f) }
	if t.Quiet && !t.FailOn.fails(object) && !slices.ContainsFunc(object.Findings, isProblem) {
		return
	}
	t.takeUnchecked(object)
	putReasonFirst(object)
	if !t.hold(object) {
		t.block([]*Object{object})
	}
}

// isGeneral reports whether a finding reads best under its verdict: a note about the whole object, or good news.
func (f *Finding) isGeneral() bool {
	return f.Severity == diag.Note && (f.Path == "" || f.Verdict == diag.Runs)
}

// isReason reports whether a finding is why its object does not start now, or may not.
func (o *Object) isReason(f *Finding) bool { return f.Verdict == o.Verdict && o.Verdict > diag.Runs }

// putReasonFirst orders an object's findings by how much they decide, and those about a field first.
// Equals stay in the order of their lines.
func putReasonFirst(object *Object) {
	slices.SortStableFunc(object.Findings, func(a, b Finding) int {
		order := cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(b.Verdict, a.Verdict))
		if object.isReason(&a) != object.isReason(&b) {
			order = cmp.Compare(b.Verdict, a.Verdict)
		}
		return cmp.Or(order, cmp.Compare(min(len(b.Path), 1), min(len(a.Path), 1)))
	})
}

// block prints some alike objects: the findings that are new, and one verdict.
func (t *text) block(alike []*Object) {
	first := alike[0]
	// A reason with no line of its own stands under the verdict, unless something else would then come before it.
	leads := false
	for i := range first.Findings {
		leads = leads || t.isFirstOfItsSort(&first.Findings[i]) && !first.isReason(&first.Findings[i])
	}
	clear(t.said)
	t.findings(first, leads)
	for _, object := range alike[1:] {
		clear(t.said)
		t.findings(object, false)
	}
	of := t.verdict(alike)
	for i := range first.Findings {
		switch finding := &first.Findings[i]; {
		case finding.isGeneral() && (!leads || !first.isReason(finding)):
			t.generalNote(first, finding, of)
		case i == 0 && !finding.isGeneral() && first.isReason(finding) && !t.isFirstOfItsSort(finding):
			t.labeledLine(" ", of+"as above", finding.Message)
		}
	}
	t.outlook(alike, of)
}

// findings prints those of an object that go above its verdict.
func (t *text) findings(object *Object, withGeneralReasons bool) {
	for i := range object.Findings {
		switch finding := &object.Findings[i]; {
		case t.isFirstOfItsSort(finding):
			t.finding(object, finding, t.repeatsOf[finding])
		case !withGeneralReasons || !finding.isGeneral() || !object.isReason(finding):
		case t.isNews(finding):
			t.finding(object, finding, &repeats{})
		default:
			t.evidence(object, finding, "   ")
		}
	}
}

// verdict prints that of some alike objects. It returns what marks a line as being about the first of them alone.
func (t *text) verdict(alike []*Object) (of string) {
	first, last := alike[0], alike[len(alike)-1]
	title := first.Title()
	if len(alike) > 1 && first.Name == last.Name {
		title, of = fmt.Sprintf("%s (%d objects)", title, len(alike)), "the first: "
	} else if len(alike) > 1 {
		title, of = fmt.Sprintf("%s to %s (%d objects)", title, last.Name, len(alike)), first.Name+": "
	}
	fmt.Fprint(t, t.paint(bold, lineStart(title)+":")+" "+t.paint(verdictColors[first.Verdict],
		first.Verdict.String())+verdictMeanings[first.Verdict]+"\n")
	return of
}

// isNews reports whether the object has yet to say a note, by itself or as the doubt of another finding.
func (t *text) isNews(note *Finding) bool {
	said := t.said[note.Message] || t.said[diag.NotCertain+note.Message]
	t.said[note.Message] = true
	return !said
}

func (t *text) generalNote(object *Object, finding *Finding, of string) {
	if t.printedNotes[finding.Message] {
		return
	}
	if finding.Verdict == diag.Valid {
		t.printedNotes[finding.Message], of = true, ""
	}
	if t.isNews(finding) {
		fmt.Fprint(t, "  "+t.paint(blue, "=")+" "+diag.Printable(of+finding.Message)+"\n")
	}
	t.evidence(object, finding, " ")
}

// outlook says when some alike objects start, and what would start instead.
func (t *text) outlook(alike []*Object, of string) {
	first, last := alike[0], alike[len(alike)-1]
	if first.When != nil {
		for _, line := range first.When.Lines() {
			t.labeledLine(" ", "when", of+line)
		}
	}
	if last != first && last.When != nil && last.When.Position > 0 {
		name := last.Name
		if name == first.Name {
			name = "the last"
		}
		t.labeledLine(" ", "when", name+": "+last.When.Summary())
	}
	for _, alternative := range first.Instead {
		t.labeledLine(" ", "instead", of+alternative.Text())
	}
}

func (t *text) finding(object *Object, finding *Finding, repeats *repeats) {
	fmt.Fprintf(t, "%s %s %s [%s]\n", t.paint(bold, position(object, finding)+":"),
		t.paint(severityColors[finding.Severity], finding.Severity.String()+":"),
		t.paint(bold, diag.Printable(finding.Message)), finding.Rule)
	number := strconv.Itoa(finding.Span.Line)
	margin := strings.Repeat(" ", len(number)+2)
	if finding.Source != "" {
		source, indent, carets := excerpt(finding.Source, finding.Span)
		before, _, _ := excerpt(finding.Before, diag.Span{Column: 1})
		if strings.TrimSpace(before) != "" && len(finding.Source) <= maxLineLength {
			fmt.Fprintf(t, "%s %s\n", t.paint(blue, fmt.Sprintf("%*d |", len(margin), finding.Span.Line-1)), before)
		}
		fmt.Fprintf(t, "%s %s\n", t.paint(blue, "  "+number+" |"), source)
		fmt.Fprintf(t, "%s %s%s\n", t.paint(blue, margin+" |"), strings.Repeat(" ", indent),
			t.paint(severityColors[finding.Severity], strings.Repeat("^", carets)))
	}
	if object.Template != "" {
		t.newLine(margin, "note", "rendered from "+object.Template)
	}
	t.evidence(object, finding, margin)
	if repeats.count > 0 {
		t.labeledLine(margin, "also", repeats.String())
	}
}

// evidence prints a finding's notes and its help, and then any doubt about it with what would settle that.
func (t *text) evidence(object *Object, finding *Finding, margin string) {
	for _, note := range finding.Notes {
		if !strings.HasPrefix(note, diag.NotCertain) {
			t.newLine(margin, "note", note)
		}
	}
	// An alternative says the same, and what comes of it.
	isHelp := func(a instead.Alternative) bool { return a.Change == finding.Help }
	if finding.Help != "" && !slices.ContainsFunc(object.Instead, isHelp) {
		t.newLine(margin, "help", finding.Help)
	}
	for _, note := range finding.Notes {
		if doubt, is := strings.CutPrefix(note, diag.NotCertain); is && !t.said[doubt] {
			t.newLine(margin, "note", note)
		}
	}
	if finding.Settle != "" {
		t.printedNotes[finding.Settle] = true
		t.newLine(margin, "help", finding.Settle)
	}
}

// newLine is labeledLine, unless the object has had these words.
func (t *text) newLine(margin, label, words string) {
	if !t.said[words] {
		t.said[words] = true
		t.labeledLine(margin, label, words)
	}
}

func (t *text) labeledLine(margin, label, words string) {
	label = t.paint(bold, diag.Printable(label)+":")
	fmt.Fprint(t, margin+" "+t.paint(blue, "=")+" "+label+" "+diag.Printable(words)+"\n")
}

// maxLineLength is how much of a source line is shown. JSON often comes as one line.
const maxLineLength = 160

// excerpt returns a source line fit for a terminal, with the screen columns before a span and within it.
func excerpt(line string, span diag.Span) (shown string, indent, carets int) {
	runes := []rune(line)
	start := min(max(span.Column-1, 0), len(runes))
	from := 0
	if len(runes) > maxLineLength {
		from = max(start-maxLineLength/2, 0)
	}
	to := min(from+maxLineLength, len(runes))
	end := min(start+span.Length, to)
	clean := func(part []rune) string { return diag.Printable(strings.ReplaceAll(string(part), "\t", " ")) }
	before, within, after := clean(runes[from:start]), clean(runes[start:end]), clean(runes[end:to])
	if from > 0 {
		before = "..." + before
	}
	if to < len(runes) {
		after += "..."
	}
	return before + within + after, columns(before), max(columns(within), 1)
}

func columns(s string) (n int) {
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.Is(unicode.Mn, r):
			n++
		}
	}
	return n
}

func (t *text) end(summary *Summary) {
	t.printBlocks()
	t.printFooter()
	if summary.Objects == 1 && summary.Skipped+summary.Excluded == 0 && !t.Quiet {
		return
	}
	var parts []string
	for verdict, count := range summary.verdicts {
		if count > 0 {
			parts = append(parts, countText(count, diag.Verdict(verdict)))
		}
	}
	fmt.Fprintf(t, "%s in %s: %s; %s, %s", diag.Count(summary.Objects, "object"), diag.Count(summary.Files, "file"),
		cmp.Or(strings.Join(parts, ", "), "none judged"),
		diag.Count(summary.Errors, "error"), diag.Count(summary.Warnings, "warning"))
	if summary.Skipped > 0 {
		fmt.Fprintf(t, "; %s skipped", diag.Count(summary.Skipped, "other file"))
	}
	if summary.Excluded > 0 {
		fmt.Fprintf(t, "; %s left out", diag.Count(summary.Excluded, "object"))
	}
	fmt.Fprint(t, "\n")
}

func countText(count int, verdict diag.Verdict) string {
	word := verdict.String()
	switch verdict {
	case diag.Runs:
		word = diag.Verb(count, "starts now", "start now")
	case diag.Waits:
		word = diag.Verb(count, "waits", "wait")
	default:
	}
	return strconv.Itoa(count) + " " + word
}
