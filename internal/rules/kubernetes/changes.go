package kubernetes

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// unchanged reports each value that the file writes and the stored object does not have.
// What only the stored object has is no change: the server's defaults, and what controllers and Kueue have added.
func unchanged[T any](at fieldRef, written, stored *T) {
	comparison{}.fields(at, reflect.ValueOf(written).Elem(), reflect.ValueOf(stored).Elem(), nil)
}

// immutable is unchanged for the named fields alone.
func immutable[T any](at fieldRef, written, stored *T, names ...string) {
	comparison{}.fields(at, reflect.ValueOf(written).Elem(), reflect.ValueOf(stored).Elem(), names)
}

type comparison struct {
	// private is set where values may be secret, and are not quoted.
	private bool
}

func (c comparison) fields(at fieldRef, written, stored reflect.Value, only []string) {
	for i := range written.NumField() {
		if written.Field(i).IsZero() {
			continue
		}
		field := written.Type().Field(i)
		name := jsonName(field)
		inner := comparison{private: mayBeSecret(name, field.Type)}
		switch {
		case only != nil && !slices.Contains(only, name):
		case isRewritten(name, field.Type):
		case stored.Field(i).IsZero() && mayBeAbsent(at, written.Type(), name):
		case name == "":
			inner.values(at, written.Field(i), stored.Field(i))
		case field.Type.Kind() == reflect.Slice:
			inner.lists(at, name, field.Tag.Get("patchMergeKey"), written.Field(i), stored.Field(i))
		default:
			inner.values(at.child(name), written.Field(i), stored.Field(i))
		}
	}
}

func mayBeSecret(name string, fieldType reflect.Type) bool {
	return name == "value" && fieldType.Kind() == reflect.String ||
		name == "command" || name == "args" || name == "annotations"
}

// isRewritten reports whether the server sets a field itself, whatever the file says.
func isRewritten(name string, fieldType reflect.Type) bool {
	return name == "status" && fieldType.Kind() == reflect.Struct ||
		name == "serviceAccount" || fieldType == reflect.TypeFor[metav1.TypeMeta]()
}

// mayBeAbsent reports whether a stored object may lack a field that it was created with.
func mayBeAbsent(at fieldRef, owner reflect.Type, name string) bool {
	switch name {
	case "imagePullPolicy", "terminationMessagePath", "terminationMessagePolicy", "dnsPolicy", "schedulerName", "protocol",
		"terminationGracePeriodSeconds", "completionMode", "podManagementPolicy", "volumeMode", "preemptionPolicy":
		// The server always fills these, so the object was written by hand.
		return true
	}
	// A server without the feature gate drops the field. Upstream does not mark every field with its gate.
	version := versionOf(owner, name)
	return version.enabled > at.minor() || version.added > 0 && version.enabled == version.added
}

func (c comparison) values(at fieldRef, written, stored reflect.Value) {
	switch value := written.Interface().(type) {
	case resource.Quantity:
		if old := stored.Interface().(resource.Quantity); compare(value, old) != 0 {
			c.changed(at, text(value), text(old))
		}
		return
	case intstr.IntOrString:
		if old := stored.Interface().(intstr.IntOrString); value != old {
			c.changed(at, value.String(), old.String())
		}
		return
	case metav1.Time, metav1.FieldsV1:
		return
	}
	switch written.Kind() {
	case reflect.Pointer:
		if stored.IsNil() {
			c.added(at)
		} else {
			c.values(at, written.Elem(), stored.Elem())
		}
	case reflect.Struct:
		c.fields(at, written, stored, nil)
	case reflect.Map:
		for key, value := range written.Seq2() {
			if old := stored.MapIndex(key); old.IsValid() {
				c.values(at.key(key.String()), value, old)
			} else {
				c.added(at.key(key.String()))
			}
		}
	default:
		if !written.Equal(stored) {
			c.changed(at, formatValue(written), formatValue(stored))
		}
	}
}

// lists pairs items by their key where the list has one, as kubectl does, and otherwise by position.
func (c comparison) lists(at fieldRef, name, key string, written, stored reflect.Value) {
	if written.Len() == 0 {
		return
	}
	// Controllers and webhooks append to lists of structs, so only a longer list proves a change there.
	isPlain := written.Type().Elem().Kind() != reflect.Struct
	if key == "" && (written.Len() > stored.Len() || isPlain && written.Len() < stored.Len()) {
		refuseChange(at.child(name), fmt.Sprintf("has %d items, and %d in", written.Len(), stored.Len()))
		return
	}
	// A key may come twice, as an env variable's name or a port's number can.
	places := map[string][]int{}
	for i := range stored.Len() {
		places[itemKey(stored, i, name, key)] = append(places[itemKey(stored, i, name, key)], i)
	}
	for i := range written.Len() {
		id := itemKey(written, i, name, key)
		if len(places[id]) == 0 {
			c.added(at.item(name, i))
			continue
		}
		c.values(at.item(name, i), written.Index(i), stored.Index(places[id][0]))
		places[id] = places[id][1:]
	}
}

func itemKey(list reflect.Value, index int, name, key string) string {
	item := list.Index(index)
	if name == "tolerations" {
		// They have no key, and webhooks put theirs anywhere.
		return item.FieldByName("Key").String() + ":" + item.FieldByName("Effect").String()
	}
	for i := 0; key != "" && i < item.NumField(); i++ {
		if jsonName(item.Type().Field(i)) == key {
			return formatValue(item.Field(i))
		}
	}
	return strconv.Itoa(index)
}

func formatValue(value reflect.Value) string {
	if value.Kind() == reflect.String {
		return strconv.Quote(value.String())
	}
	return fmt.Sprint(value)
}

func (c comparison) added(at fieldRef) { refuseChange(at, "is not in") }

func (c comparison) changed(at fieldRef, written, stored string) {
	if c.private {
		refuseChange(at, "differs from")
	} else {
		refuseChange(at, fmt.Sprintf("is %.100s, and %.100s in", written, stored))
	}
}

func refuseChange(at fieldRef, how string) {
	kind := at.pass.Kind.Kind
	at.refuse("%s the stored %s, where it cannot change", how, kind).
		Helpf("delete the %s first, or give this one another name", kind)
}
