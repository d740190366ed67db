package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"reflect"
	"regexp"
	"strings"

	"sigs.k8s.io/yaml"
)

// structTypes has, by "core/v1.PodSpec" and then by JSON name, the feature gates of each field.
type structTypes map[string]map[string][]string

var (
	gateMarker = regexp.MustCompile(`\+featureGate=([\w,]+)`)
	// statusType matches types that only servers and controllers write.
	statusType = regexp.MustCompile(`(Status|Condition|Result|Info|Features|Health)$`)
)

// readTypes reads the stable packages of one version of k8s.io/api.
func readTypes(module fs.FS) (structTypes, error) {
	files, err := fs.Glob(module, "*/v[12]/types*.go")
	if err != nil {
		return nil, err
	}
	types := structTypes{}
	for _, name := range files {
		source, err := fs.ReadFile(module, name)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok && !statusType.MatchString(spec.Name.Name) {
				types[path.Dir(name)+"."+spec.Name.Name] = fieldsOf(spec)
			}
		}
	}
	return types, nil
}

func fieldsOf(spec *ast.TypeSpec) map[string][]string {
	structType, ok := spec.Type.(*ast.StructType)
	if !ok {
		return nil
	}
	fields := map[string][]string{}
	for _, field := range structType.Fields.List {
		if field.Tag == nil {
			continue
		}
		name, _, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
		if name == "" || name == "status" {
			continue
		}
		var gates []string
		for _, match := range gateMarker.FindAllStringSubmatch(field.Doc.Text(), -1) {
			gates = append(gates, strings.Split(match[1], ",")...)
		}
		fields[name] = gates
	}
	return fields
}

// history has what the versions so far say of each field, by "core/v1.PodSpec.resources".
type history map[string]*fieldHistory

type fieldHistory struct {
	// added is 0 for a field that is as old as its type, or as the oldest version.
	added int
	// gates are the last that a version named. The markers are removed once a feature is stable.
	gates []string
}

// add records the next version.
func (h history) add(minor int, types structTypes) {
	knownTypes := map[string]bool{}
	for name := range h {
		knownTypes[name[:strings.LastIndexByte(name, '.')]] = true
	}
	for typeName, fields := range types {
		for fieldName, gates := range fields {
			name := typeName + "." + fieldName
			if h[name] == nil {
				h[name] = &fieldHistory{}
				if knownTypes[typeName] {
					h[name].added = minor
				}
			}
			if len(gates) > 0 {
				h[name].gates = gates
			}
		}
	}
}

// readGates returns the minor version from which each gate is on by default, which is above newestMinor if none.
func readGates(module fs.FS) (map[string]int, error) {
	data, err := fs.ReadFile(module, "test/compatibility_lifecycle/reference/versioned_feature_list.yaml")
	if err != nil {
		return nil, err
	}
	var list []struct {
		Name           string
		VersionedSpecs []struct {
			Default bool
			Version string
		}
	}
	if err := yaml.Unmarshal(data, &list); err != nil {
		return nil, err
	}
	gates := map[string]int{}
	for _, gate := range list {
		enabled := newestMinor + 1
		for _, spec := range gate.VersionedSpecs {
			var minor int
			if _, err := fmt.Sscanf(spec.Version, "1.%d", &minor); err != nil {
				return nil, fmt.Errorf("feature gate %s: %w", gate.Name, err)
			}
			if spec.Default {
				enabled = min(enabled, minor)
			} else {
				enabled = newestMinor + 1
			}
		}
		gates[gate.Name] = enabled
	}
	return gates, nil
}
