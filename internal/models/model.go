// Package models knows the shapes of language models, and how much GPU memory a server needs for one. It does no I/O.
//
// The sum follows number types, experts, sliding windows, latent and linear attention, and tensor, pipeline, data and
// context parallelism. Computed parameter counts can be up to 5% low, where a model has a draft layer or image encoder.
package models

import (
	"strings"

	"github.com/willrun/willrun/api/v1alpha1"
)

// Sizes are in bytes.
const (
	MiB = 1 << 20
	GiB = 1 << 30
)

// Model is what decides a model's need for memory. A number that is not known is 0.
type Model struct {
	Name string
	// Source says where the shape is from.
	Source     string
	Parameters int64
	Format     Format

	Layers, Heads, KVHeads int64
	// Context is the most tokens of one request, and DefaultContext what vLLM takes unless it is told.
	Context, DefaultContext int64

	weights weights
	cache   cache
	// hiddenSize and expertWidth are the sides of an expert's matrices.
	hiddenSize, expertWidth int64
	// block is the side of the blocks that share a scale in FP8, or 0.
	block int64
}

// Format is the number type of a checkpoint's weights. It is empty for 16 bits.
type Format string

// The quantized formats.
const (
	FP8          Format = "FP8"
	INT8         Format = "INT8"
	INT4         Format = "INT4"
	AWQ          Format = "AWQ"
	GPTQ         Format = "GPTQ"
	MXFP4        Format = "MXFP4"
	NVFP4        Format = "NVFP4"
	BitsAndBytes Format = "bitsandbytes"
)

// weights are in bytes, with 16 bits for each parameter that the checkpoint does not quantize.
type weights struct {
	embeddings, dense, experts float64
	// optional may stay on disk, as an image encoder does when only text is served.
	optional float64
}

// cache is the layout of the KV cache. A layer with linear attention has none.
type cache struct {
	// fullLayers keep every token, and windowLayers the last window of them.
	fullLayers, windowLayers, window int64
	// A layer keeps a key and a value of headDim for each KV head, or else one latent vector for all heads.
	headDim, latent int64
	// mayBeFP8 is set where some versions of the servers keep the cache in 8 bits unasked.
	mayBeFP8 bool
}

// HasCache reports whether the size of the KV cache is known.
func (m *Model) HasCache() bool { return m.cache.latent > 0 || m.cache.headDim > 0 && m.KVHeads > 0 }

// Finder looks further for a model, and returns nil if it finds none. It is safe for concurrent use.
type Finder func(name string) *Model

// Find looks in the policy, then in the table, and then asks further, which may be nil. It returns nil for an unknown
// model. The result is shared: do not change it.
func Find(name string, declared []v1alpha1.Model, further Finder) *Model {
	for i := range declared {
		if withoutScheme(declared[i].Name) == withoutScheme(name) {
			return fromPolicy(&declared[i])
		}
	}
	name = withoutScheme(name)
	if model := Listed(name); model != nil || further == nil {
		return model
	}
	return further(name)
}

// withoutScheme makes a repository's name of hf://ORG/NAME:REVISION.
func withoutScheme(name string) string {
	if rest, ok := strings.CutPrefix(name, "hf://"); ok {
		name, _, _ = strings.Cut(rest, ":")
	}
	return name
}

func fromPolicy(declared *v1alpha1.Model) *Model {
	var m Model
	if base := Listed(declared.SameAs); base != nil {
		m = *base
	} else if declared.Weights == nil {
		return nil
	}
	m.Name, m.Source = declared.Name, "the policy"
	if declared.Weights != nil {
		size, before := declared.Weights.AsApproximateFloat64(), m.weights
		m.weights = weights{dense: size}
		if before.experts > 0 {
			experts := size * before.experts / (before.embeddings + before.dense + before.experts)
			m.weights = weights{dense: size - experts, experts: experts}
		}
		// Another size is another number type.
		m.Format, m.block = "", 0
	}
	set := func(value int32, fields ...*int64) {
		for _, field := range fields {
			if value > 0 {
				*field = int64(value)
			}
		}
	}
	set(declared.Layers, &m.Layers, &m.cache.fullLayers)
	if declared.Layers > 0 {
		m.cache.windowLayers = 0
	}
	set(declared.Heads, &m.Heads)
	set(declared.KeyValueHeads, &m.KVHeads)
	set(declared.HeadDim, &m.cache.headDim)
	set(declared.Context, &m.Context, &m.DefaultContext)
	return &m
}

// IsRepository reports whether a name has the form ORG/NAME of a repository at Hugging Face.
func IsRepository(name string) bool {
	isPart := func(part string) bool {
		return part != "" && len(part) <= 96 && part[0] != '.' && part[0] != '-' && !strings.Contains(part, "..") &&
			strings.Trim(strings.ToLower(part), "abcdefghijklmnopqrstuvwxyz0123456789._-") == ""
	}
	owner, rest, _ := strings.Cut(name, "/")
	return isPart(owner) && isPart(rest)
}

// FormatInName returns the format that a repository's name states, as in Qwen/Qwen3-8B-AWQ, or "".
func FormatInName(name string) Format {
	if name = withoutScheme(name); !IsRepository(name) {
		return ""
	}
	_, name, _ = strings.Cut(name, "/")
	var found Format
	for word := range strings.FieldsFuncSeq(strings.ToUpper(name), func(r rune) bool { return r == '-' || r == '_' }) {
		switch format := Format(word); format {
		case FP8, AWQ, GPTQ, MXFP4, NVFP4:
			if found != "" {
				return "" // One of them may be that of the cache.
			}
			found = format
		case "KV", "GGUF", "BF16", "FP16":
			return ""
		}
	}
	return found
}
