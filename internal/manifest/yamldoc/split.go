// Package yamldoc reads YAML and JSON as kubectl does, and remembers where everything was written.
// It cuts a file into chunks, parses a chunk into a tree, and turns a tree into JSON. It knows no kinds.
package yamldoc

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
)

// The limits on one document. The API server itself takes at most 3 MiB in a request.
const (
	// MaxSize is the most text, and the most that aliases may add to it.
	MaxSize = 16 << 20
	// MaxDepth is the deepest nesting.
	MaxDepth = 1000
	// MaxValues is the most values that the text may seem to hold, and the most that aliases may add.
	MaxValues = 1_000_000
	// MaxChunks is the most documents and List items in one file.
	MaxChunks = 1_000_000
	// A List above splitAbove is cut into its items, so that it is never in memory whole.
	splitAbove = 256 << 10
)

// BOM is the byte order mark of UTF-8.
const BOM = "\xef\xbb\xbf"

// Chunk is the place of a document in its file, or of one item of a long List.
type Chunk struct {
	Start, End   int64
	Line, Column int
	// JSON is set when the text is known to be well-formed JSON.
	JSON bool
	// List is the list that the chunk is an item of, or nil. It starts on ListLine.
	List     *Header
	ListLine int
	// Problem is set when the chunk is not worth parsing.
	Problem *Problem
}

// Header is what a document says it is.
type Header struct {
	APIVersion, Kind string
	// Continued is set for a list with metadata.continue, which is one page of a longer one.
	Continued bool
}

// IsList reports whether the header can be that of a list of objects.
func (h Header) IsList() bool { return h.APIVersion != "" && strings.HasSuffix(h.Kind, "List") }

// Problem is a reason why text cannot be read, or something in it that kubectl loses.
type Problem struct {
	Line, Column  int
	Message, Help string
	// OverLimit tells a limit of ours from a mistake in the text.
	OverLimit bool
}

func tooLarge(line int) *Problem {
	return &Problem{
		Line: line, Column: 1, OverLimit: true,
		Message: fmt.Sprintf("the document is larger than the limit of %d MiB", MaxSize>>20),
		Help:    "put \"---\" between objects, or make them the items of a List",
	}
}

// Split finds the chunks of UTF-8 text. Like kubectl, it reads JSON values for as long as it can, and the rest as YAML.
// A text with more than MaxChunks comes as one chunk with that problem.
func Split(text io.ReaderAt, size int64) ([]Chunk, error) {
	chunks, err := split(text, size)
	if len(chunks) <= MaxChunks && !errors.Is(err, errTooMany) {
		return chunks, err
	}
	return []Chunk{{End: splitAbove, Line: 1, Column: 1, Problem: &Problem{
		Line: 1, Column: 1, OverLimit: true, Help: "split it into several files",
		Message: fmt.Sprintf("the file has more than the limit of %d documents and List items", MaxChunks),
	}}}, nil
}

var errTooMany = errors.New("too many chunks")

func split(text io.ReaderAt, size int64) ([]Chunk, error) {
	from := func(start int64) *bufio.Reader {
		return bufio.NewReaderSize(io.NewSectionReader(text, start, size-start), int(min(size-start+1, 64<<10)))
	}
	rest := Chunk{Line: 1, Column: 1}
	in := from(0)
	head, _ := in.Peek(min(512, in.Size())) // An error comes again with the next read.
	if bytes.HasPrefix(head, []byte(BOM)) {
		head = head[len(BOM):]
		rest.Start = int64(len(BOM))
		in = from(rest.Start)
	}
	var chunks []Chunk
	if bytes.HasPrefix(bytes.TrimSpace(head), []byte("{")) {
		var done bool
		var err error
		if chunks, rest, done, err = splitJSON(in, rest); done {
			return chunks, err
		}
		in = from(rest.Start)
	}
	return splitYAML(in, rest, chunks)
}

// yamlSplitter is the document whose lines are being read.
type yamlSplitter struct {
	Chunk
	// hasContent is set by the first line that is neither blank nor a comment.
	hasContent bool
	// header and items are for the case that the document turns out to be a long List.
	header     Header
	items      []Chunk
	inItems    bool
	itemIndent int
	anchored   bool
}

func splitYAML(in *bufio.Reader, at Chunk, chunks []Chunk) ([]Chunk, error) {
	splitter := yamlSplitter{Chunk: at}
	for {
		line, err := in.ReadSlice('\n')
		// Most lines are indented, and say nothing about where a document ends.
		for err == nil && line[0] == ' ' && splitter.hasContent && !splitter.inItems {
			if bytes.HasPrefix(line, []byte("  continue:")) {
				splitter.header.Continued = hasContinue(line)
			}
			at.Start, at.Line = at.Start+int64(len(line)), at.Line+1
			line, err = in.ReadSlice('\n')
		}
		separator := bytes.HasPrefix(line, []byte("---"))
		textAfterSeparator := separator && !isBlank(line[3:])
		if !separator {
			splitter.add(line, at)
		}
		next := Chunk{Start: at.Start + int64(len(line)), Line: at.Line + 1, Column: 1}
		for errors.Is(err, bufio.ErrBufferFull) {
			line, err = in.ReadSlice('\n')
			next.Start += int64(len(line))
		}
		if separator {
			chunks = splitter.finish(at.Start, chunks)
			splitter = yamlSplitter{Chunk: next}
		}
		if textAfterSeparator {
			splitter.Chunk = at
			splitter.hasContent = true
			splitter.Problem = &Problem{
				Line: at.Line, Column: 4, Message: "kubectl allows only a comment after \"---\"",
				Help: "start the document on the next line, or indent this line if it is part of a value",
			}
		}
		switch {
		case errors.Is(err, io.EOF):
			return splitter.finish(next.Start, chunks), nil
		case err != nil:
			return nil, err
		case len(chunks)+len(splitter.items) > MaxChunks:
			return nil, errTooMany
		}
		at = next
	}
}

// isBlank reports whether a line holds nothing but a comment.
func isBlank(line []byte) bool {
	line = bytes.TrimLeft(line, " \t\r\n")
	// To the parser, a carriage return alone ends a comment too.
	return len(line) == 0 || line[0] == '#' && bytes.IndexByte(bytes.TrimRight(line, "\r\n"), '\r') < 0
}

func (c *yamlSplitter) add(line []byte, at Chunk) {
	if isBlank(line) {
		return
	}
	c.hasContent = true
	if c.inItems {
		text := bytes.TrimLeft(line, " ")
		indent := len(line) - len(text)
		if i := bytes.Index(line, []byte(" &")); i >= 0 && i+2 < len(line) && line[i+2] >= '0' {
			c.anchored = true
		}
		dash := text[0] == '-' && (len(text) == 1 || text[1] <= ' ')
		switch {
		case dash && (len(c.items) == 0 || indent == c.itemIndent):
			c.endItem(at.Start)
			c.items = append(c.items, at)
			c.itemIndent = indent
			return
		case indent > 0 && len(c.items) > 0:
			return
		}
		c.endItem(at.Start)
		c.inItems = false
	}
	key, value, _ := bytes.Cut(line, []byte(":"))
	switch string(key) {
	case "metadata":
		c.header.Continued = hasContinue(value)
	case "items":
		c.inItems = isBlank(value)
		c.items = nil
	case "apiVersion":
		c.header.APIVersion = firstWord(value)
	case "kind":
		c.header.Kind = firstWord(value)
	}
}

func (c *yamlSplitter) endItem(end int64) {
	if last := len(c.items) - 1; last >= 0 && c.items[last].End == 0 {
		c.items[last].End = end
	}
}

func (c *yamlSplitter) finish(end int64, chunks []Chunk) []Chunk {
	if !c.hasContent {
		return chunks
	}
	c.End = end
	c.endItem(end)
	// An alias may reach into an earlier item, so a list with anchors stays whole if it can.
	if c.anchored && c.End-c.Start <= MaxSize {
		c.items = nil
	}
	return appendDocument(chunks, c.Chunk, c.header, c.items)
}

// appendDocument adds a document, or its items if it is a long List.
func appendDocument(chunks []Chunk, whole Chunk, header Header, items []Chunk) []Chunk {
	if whole.Problem != nil || whole.End-whole.Start <= splitAbove || !header.IsList() || len(items) == 0 {
		return append(chunks, truncated(whole))
	}
	list := new(header)
	for i, item := range items {
		item.List, item.ListLine = list, whole.Line
		items[i] = truncated(item)
	}
	return append(chunks, items...)
}

// truncated keeps only the beginning of a chunk that is too large, which is enough to tell whether it is a manifest.
func truncated(chunk Chunk) Chunk {
	if chunk.End-chunk.Start > MaxSize {
		chunk.End = chunk.Start + splitAbove
		if chunk.Problem == nil {
			chunk.Problem = tooLarge(chunk.Line)
		}
	}
	return chunk
}

// hasContinue reports whether text from a list's metadata has the token of a further page.
func hasContinue(metadata []byte) bool {
	for token := range Mentions(metadata, "continue") {
		return token != "" && token != "null"
	}
	return false
}

// firstWord returns the name that follows a key's colon, without its quotes.
func firstWord(text []byte) string {
	text = bytes.TrimLeft(text, " \t\r\n\"'")
	if end := bytes.IndexAny(text, " \t\r\n\"',}"); end >= 0 {
		text = text[:end]
	}
	return string(text)
}

// Mentions yields, without parsing, the word after each place where text has the key, at any depth.
func Mentions(text []byte, key string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			_, after, found := bytes.Cut(text, []byte(key))
			if !found {
				return
			}
			text = bytes.TrimLeft(after, "\"' \t")
			if len(text) > 0 && text[0] == ':' && !yield(firstWord(text[1:min(len(text), 200)])) {
				return
			}
		}
	}
}
