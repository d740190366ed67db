package yamldoc

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"
)

// newDecoder accepts what kubectl does: a key twice, and bytes that are not UTF-8.
func newDecoder(in io.Reader) *jsontext.Decoder {
	return jsontext.NewDecoder(in, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

// Advance moves a chunk's start past text.
func (p *Chunk) Advance(text []byte) {
	p.Start += int64(len(text))
	if last := bytes.LastIndexByte(text, '\n'); last >= 0 {
		p.Line, p.Column = p.Line+bytes.Count(text, []byte("\n")), 1
		text = text[last+1:]
	}
	p.Column += utf8.RuneCount(text)
}

func jsonProblem(at Chunk, err error) *Problem {
	return &Problem{Line: at.Line, Column: at.Column, Message: "the JSON does not parse: " + err.Error()}
}

var errTooLarge = errors.New("too large")

// jsonSplitter reads a stream of JSON values, and counts the lines that the decoder does not.
type jsonSplitter struct {
	in      io.Reader
	decoder *jsontext.Decoder
	// uncounted is what the decoder has been given beyond at.
	uncounted bytes.Buffer
	at        Chunk
	base      int64
}

func (c *jsonSplitter) Read(into []byte) (int, error) {
	if c.uncounted.Len() > MaxSize {
		return 0, errTooLarge
	}
	n, err := c.in.Read(into)
	c.uncounted.Write(into[:n])
	return n, err
}

// position returns the line and column of a decoder's offset. It only moves forward.
func (c *jsonSplitter) position(offset int64) Chunk {
	c.at.Advance(c.uncounted.Next(int(max(0, c.base+offset-c.at.Start))))
	return c.at
}

// last returns the chunk of the n bytes just read.
func (c *jsonSplitter) last(n int) Chunk {
	chunk := c.position(c.decoder.InputOffset() - int64(n))
	chunk.End = chunk.Start + int64(n)
	chunk.JSON = true
	return chunk
}

// splitJSON returns the JSON objects at the start of a file. Unless done, YAML may follow from rest on.
func splitJSON(in io.Reader, start Chunk) (chunks []Chunk, rest Chunk, done bool, err error) {
	splitter := &jsonSplitter{in: in, at: start, base: start.Start}
	splitter.decoder = newDecoder(splitter)
	for {
		rest = splitter.position(splitter.decoder.InputOffset())
		token, err := splitter.decoder.ReadToken()
		if err != nil || token.Kind() != '{' {
			return chunks, rest, errors.Is(err, io.EOF), nil
		}
		whole := splitter.last(1)
		header, items, err := splitter.members()
		if len(chunks) > MaxChunks || errors.Is(err, errTooMany) {
			return nil, rest, true, errTooMany
		} else if err == nil {
			whole.End = splitter.last(1).End
			chunks = appendDocument(chunks, whole, header, items)
			continue
		}
		whole.End = splitter.at.Start + int64(splitter.uncounted.Len())
		if whole.End-whole.Start <= splitAbove {
			return chunks, rest, false, nil
		}
		// So much JSON is not flow YAML with a typo in it, and the decoder says best what is wrong.
		whole.Problem = tooLarge(splitter.at.Line)
		if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && !errors.Is(err, errTooLarge) {
			at := splitter.position(syntax.ByteOffset)
			whole.Problem = jsonProblem(at, syntax.Err)
			if !errors.Is(err, io.ErrUnexpectedEOF) && whole.End-whole.Start <= MaxSize/4 {
				return chunks, rest, false, nil
			}
		}
		return append(chunks, truncated(whole)), rest, true, nil
	}
}

// members reads the rest of an object whose opening brace has been read.
func (c *jsonSplitter) members() (header Header, items []Chunk, err error) {
	for {
		token, err := c.decoder.ReadToken()
		if err != nil || token.Kind() == '}' {
			return header, items, err
		}
		if name := token.String(); name == "items" && c.decoder.PeekKind() == '[' {
			items, err = c.items()
		} else if name == "metadata" {
			var metadata jsontext.Value
			metadata, err = c.decoder.ReadValue()
			header.Continued = hasContinue(metadata)
		} else {
			err = header.read(name, c.decoder)
		}
		if err != nil {
			return header, nil, err
		}
	}
}

func (c *jsonSplitter) items() (items []Chunk, err error) {
	if _, err := c.decoder.ReadToken(); err != nil {
		return nil, err
	}
	for c.decoder.PeekKind() != ']' {
		value, err := c.decoder.ReadValue()
		if err != nil {
			return nil, err
		} else if len(items) > MaxChunks {
			return nil, errTooMany
		}
		items = append(items, c.last(len(value)))
	}
	_, err = c.decoder.ReadToken()
	return items, err
}

// read consumes the value of a member, and keeps it if it is part of the header.
func (h *Header) read(name string, decoder *jsontext.Decoder) error {
	if name != "apiVersion" && name != "kind" || decoder.PeekKind() != '"' {
		_, err := decoder.ReadValue()
		return err
	}
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	if name == "kind" {
		h.Kind = token.String()
	} else {
		h.APIVersion = token.String()
	}
	return nil
}

// HeaderOf reads a JSON object only as far as its apiVersion and kind. What it does not find is empty.
func HeaderOf(text []byte) (header Header) {
	decoder := newDecoder(bytes.NewBuffer(text))
	if token, err := decoder.ReadToken(); err != nil || token.Kind() != '{' {
		return header
	}
	for header.APIVersion == "" || header.Kind == "" {
		token, err := decoder.ReadToken()
		if err != nil || token.Kind() == '}' || header.read(token.String(), decoder) != nil {
			break
		}
	}
	return header
}

// jsonTree builds the tree that the YAML library would, which itself refuses some JSON: surrogate pairs, long keys.
type jsonTree struct {
	decoder *jsontext.Decoder
	text    []byte
	at      Chunk
}

// TreeOfJSON parses JSON that comes from no file. The tree is empty for what is no JSON, or is past a limit.
func TreeOfJSON(text []byte) Tree {
	tree, _ := Parse(text, Chunk{Line: 1, Column: 1, JSON: true})
	return tree
}

func parseJSON(text []byte, at Chunk) (*Node, *Problem) {
	tree := jsonTree{newDecoder(bytes.NewBuffer(text)), text, Chunk{Line: at.Line, Column: at.Column}}
	root, err := tree.value()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		err = syntax.Err
	}
	if err != nil {
		return nil, jsonProblem(tree.at, err)
	}
	return root, nil
}

func (t *jsonTree) value() (*Node, error) {
	ahead := bytes.TrimLeft(t.text[t.decoder.InputOffset():], " \t\r\n,:")
	t.at.Advance(t.text[t.at.Start : len(t.text)-len(ahead)])
	node := &Node{Kind: yaml.ScalarNode, Line: t.at.Line, Column: t.at.Column}
	token, err := t.decoder.ReadToken()
	if err != nil {
		return nil, err
	}
	switch token.Kind() {
	case '{':
		node.Kind = yaml.MappingNode
	case '[':
		node.Kind = yaml.SequenceNode
	case '"':
		node.Style = yaml.DoubleQuotedStyle
		fallthrough
	default:
		node.Value = token.String()
		return node, nil
	}
	node.Style = yaml.FlowStyle
	for next := t.decoder.PeekKind(); next != '}' && next != ']'; next = t.decoder.PeekKind() {
		child, err := t.value()
		if err != nil {
			return nil, err
		}
		node.Content = append(node.Content, child)
	}
	_, err = t.decoder.ReadToken()
	return node, err
}
