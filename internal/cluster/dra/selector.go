package dra

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apiserver/pkg/cel/environment"
	dracel "k8s.io/dynamic-resource-allocation/cel"
	"k8s.io/utils/ptr"
)

var celFeatures = dracel.Features{EnableConsumableCapacity: true}

// compiled is made on first use, as setting up CEL takes some milliseconds.
var compiled = sync.OnceValue(func() *dracel.Cache { return dracel.NewCache(256, celFeatures) })

// ValidateSelector returns why the API server refuses a selector's expression, as a predicate, or "".
// Mirrors validateCELSelector, k8s.io/kubernetes@v1.36.3 pkg/apis/resource/validation.
func ValidateSelector(expression string) string {
	if len(expression) > resourcev1.CELSelectorExpressionMaxLength {
		return fmt.Sprintf("is longer than %d bytes", resourcev1.CELSelectorExpressionMaxLength)
	}
	options := dracel.Options{EnvType: new(environment.NewExpressions)}
	result := dracel.GetCompiler(celFeatures).CompileCELExpression(expression, options)
	switch {
	case result.Error == nil && result.MaxCost > resourcev1.CELSelectorExpressionMaxCost:
		return "is too complex, and exceeds the cost limit"
	case result.Error == nil || compiled().GetOrCompile(expression).Error == nil:
		// The second takes what a newer server or a feature gate adds to the language.
		return ""
	}
	detail, _, _ := strings.Cut(result.Error.Detail, "\n")
	return "does not compile: " + strings.TrimPrefix(detail, "compilation failed: ERROR: <input>:")
}

// result is what a request, or one of its selectors, makes of a device. Later ones have got further.
type result uint8

const (
	mismatch result = iota
	// failure is a runtime error, such as a missing attribute.
	failure
	tainted
	// unhealthy is a taint that goes once the device is repaired.
	unhealthy
	match
)

// maxCostPerSelector is in CEL's units. The scheduler allows a tenth of it for one device.
const maxCostPerSelector = 10 * resourcev1.CELSelectorExpressionMaxCost

// evaluate returns a selector's result for each device. Devices that agree in all that it reads share one evaluation.
// It returns nil once all evaluations together have cost too much.
func (c *catalog) evaluate(expression string) []result {
	if results, ok := c.results.Get(expression); ok {
		return results.([]result)
	}
	program := compiled().GetOrCompile(expression)
	reads := readsOf(program)
	results, known := make([]result, len(c.devices)), map[string]result{}
	var key []byte
	budget := uint64(maxCostPerSelector)
	for i, d := range c.devices {
		key = strconv.AppendBool(append(key[:0], d.pool.driver...), d.isShareable())
		for _, f := range reads.fields {
			key = append(f.appendValue(key, d), 0)
		}
		r, ok := known[string(key)]
		if !ok || reads.anything {
			matches, cost, err := run(program, d)
			if cost > budget {
				results = nil
				break
			}
			budget -= cost
			r = resultOf(matches, err)
			known[string(key)] = r
		}
		results[i] = r
	}
	c.results.Add(expression, results)
	return results
}

func run(program dracel.CompilationResult, d device) (matches bool, cost uint64, err error) {
	if program.Error != nil {
		return false, 0, program.Error
	}
	matches, details, err := program.DeviceMatches(context.Background(), dracel.Device{
		Driver: d.pool.driver, AllowMultipleAllocations: d.AllowMultipleAllocations,
		Attributes: d.Attributes, Capacity: d.Capacity,
	})
	return matches, ptr.Deref(details.ActualCost(), 0), err
}

func resultOf(matches bool, err error) result {
	switch {
	case err != nil:
		return failure
	case matches:
		return match
	}
	return mismatch
}

// deviceField is an attribute or a capacity.
type deviceField struct {
	capacity        bool
	domain          string
	name, qualified resourcev1.QualifiedName
}

func attributeNamed(qualified resourcev1.FullyQualifiedName) deviceField {
	domain, name, _ := strings.Cut(string(qualified), "/")
	return deviceField{
		domain: domain, name: resourcev1.QualifiedName(name), qualified: resourcev1.QualifiedName(qualified),
	}
}

// lookUp finds a field by its full name, or by its short one in the driver's own domain.
func lookUp[T any](values map[resourcev1.QualifiedName]T, f deviceField, d device) (T, bool) {
	if f.domain == d.pool.driver {
		if value, ok := values[f.name]; ok {
			return value, true
		}
	}
	value, ok := values[f.qualified]
	return value, ok
}

// appendValue appends a letter for the field's type and then its value, or nothing where the device lacks it.
func (f deviceField) appendValue(out []byte, d device) []byte {
	if f.capacity {
		if capacity, ok := lookUp(d.Capacity, f, d); ok {
			var buffer [32]byte
			number, suffix := capacity.Value.CanonicalizeBytes(buffer[:0])
			return append(append(append(out, 'q'), number...), suffix...)
		}
		return out
	}
	switch a, ok := lookUp(d.Attributes, f, d); {
	case !ok:
		return out
	case a.StringValue != nil:
		return append(append(out, 's'), *a.StringValue...)
	case a.VersionValue != nil:
		return append(append(out, 'v'), *a.VersionValue...)
	case a.IntValue != nil:
		return strconv.AppendInt(append(out, 'i'), *a.IntValue, 10)
	case a.BoolValue != nil:
		return strconv.AppendBool(append(out, 'b'), *a.BoolValue)
	default:
		return fmt.Append(append(out, 'l'), a.StringValues, a.VersionValues, a.IntValues, a.BoolValues)
	}
}

// numberValues returns a number for each device's value of a field, with 0 for none.
func (c *catalog) numberValues(f deviceField) []int32 {
	if numbers, ok := c.numbered.Get(f); ok {
		return numbers.([]int32)
	}
	numbers, known := make([]int32, len(c.devices)), map[string]int32{"": 0}
	var value []byte
	for i, d := range c.devices {
		value = f.appendValue(value[:0], d)
		number, ok := known[string(value)]
		if !ok {
			number = int32(len(known))
			known[string(value)] = number
		}
		numbers[i] = number
	}
	c.numbered.Add(f, numbers)
	return numbers
}

// reads is what an expression looks at, besides a device's driver and whether it can be shared.
type reads struct {
	fields []deviceField
	// anything is set when it uses the device in another way than by naming a field.
	anything bool
	// strings are its string literals.
	strings []string
}

func readsOf(program dracel.CompilationResult) (r reads) {
	if program.Error != nil {
		return r
	}
	parsed, issues := program.Environment.Parse(program.Expression)
	if issues.Err() != nil {
		return reads{anything: true}
	}
	for _, e := range ast.MatchDescendants(ast.NavigateAST(parsed.NativeRep()), ast.AllMatcher()) {
		if text, ok := stringLiteral(e); ok {
			r.strings = append(r.strings, text)
		}
		if e.Kind() != ast.IdentKind || strings.TrimPrefix(e.AsIdent(), ".") != "device" {
			continue
		}
		switch path := pathFrom(e); {
		case len(path) > 0 && (path[0] == "driver" || path[0] == "allowMultipleAllocations"):
		case len(path) < 3:
			r.anything = true
		default:
			f := attributeNamed(resourcev1.FullyQualifiedName(path[1] + "/" + path[2]))
			f.capacity = path[0] == "capacity"
			if !slices.Contains(r.fields, f) {
				r.fields = append(r.fields, f)
			}
		}
	}
	return r
}

// pathFrom returns the constant keys that are applied to an expression, one after the other.
func pathFrom(e ast.NavigableExpr) (path []string) {
	for {
		parent, ok := e.Parent()
		if !ok {
			return path
		}
		key, ok := keyOf(parent, e)
		if !ok {
			return path
		}
		path, e = append(path, key), parent
	}
}

// keyOf returns the "key" of operand.key, operand["key"], their optional forms, and "key" in operand.
func keyOf(e, operand ast.Expr) (string, bool) {
	if e.Kind() == ast.SelectKind {
		return e.AsSelect().FieldName(), true
	}
	if e.Kind() != ast.CallKind {
		return "", false
	}
	switch args := e.AsCall().Args(); e.AsCall().FunctionName() {
	case operators.Index, operators.OptIndex, operators.OptSelect:
		if args[0].ID() == operand.ID() {
			return stringLiteral(args[1])
		}
	case operators.In:
		return stringLiteral(args[0])
	}
	return "", false
}

func stringLiteral(e ast.Expr) (string, bool) {
	if e.Kind() != ast.LiteralKind {
		return "", false
	}
	text, ok := e.AsLiteral().Value().(string)
	return text, ok
}
