package models

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// tableText has a header, and a row for each model. The file NOTICE says what each source is.
//
// A row has the keys of the model's config.json that matter, laid over those of the row that it is like.
// For a layout that is not known it has the checkpoint's size in GiB, and only the weights are judged.
//
//go:embed table.tsv
var tableText string

type row struct {
	name, source, like, checkpoint, config string
	model                                  func() *Model
}

// rows are by name in lower case, as Hugging Face takes any. A row is parsed when it is first asked for.
var rows = sync.OnceValue(func() map[string]*row {
	_, text, _ := strings.Cut(tableText, "\n")
	byName := map[string]*row{}
	for line := range strings.Lines(text) {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		r := &row{name: cells[0], source: cells[1], like: cells[2], checkpoint: cells[3], config: cells[4]}
		r.model = sync.OnceValue(func() *Model { return r.parse(byName[strings.ToLower(r.like)]) })
		byName[strings.ToLower(r.name)] = r
	}
	return byName
})

func (r *row) parse(base *row) *Model {
	var c config
	if base != nil && json.Unmarshal([]byte(base.config), &c) != nil || json.Unmarshal([]byte(r.config), &c) != nil {
		return nil
	}
	source := "willrun's table, based on " + strings.ReplaceAll(r.source, "+", " and ")
	size, err := strconv.ParseFloat(r.checkpoint, 64)
	if err != nil {
		model, _ := c.model(r.name, source)
		return model
	}
	// Encoders and draft layers, which a server need not load, are up to a tenth of these checkpoints.
	const optional = 0.1
	m := &Model{
		Name: r.name, Source: source, Layers: int64(c.Layers), Heads: int64(c.Heads), Context: int64(c.Positions),
		weights: weights{dense: (1 - optional) * size * GiB, optional: optional * size * GiB},
	}
	if c.Quantization != nil {
		m.Format, _ = c.Quantization.numberType()
	}
	return m
}

// Listed returns a model of the built-in table, or nil. The result is shared: do not change it.
func Listed(name string) *Model {
	if !IsRepository(name) {
		return nil
	}
	if r := rows()[strings.ToLower(name)]; r != nil {
		return r.model()
	}
	return nil
}

// Names returns those of the built-in table, sorted.
func Names() []string {
	names := make([]string, 0, len(rows()))
	for _, r := range rows() {
		names = append(names, r.name)
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return names
}
