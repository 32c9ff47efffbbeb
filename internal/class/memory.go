package class

import (
	"reflect"
	"unsafe"
)

// This is the only file in Tendon that imports unsafe.

// An Addr is the address of a value whose type the holder knows.
type Addr struct{ p unsafe.Pointer }

// AddrOf returns p without its type.
func AddrOf[T any](p *T) Addr { return Addr{unsafe.Pointer(p)} }

// As returns the value at a, which must be a T.
func As[T any](a Addr) *T { return (*T)(a.p) }

// IsNil reports whether a points nowhere.
func (a Addr) IsNil() bool { return a.p == nil }

// plus returns an address within the same allocation.
func (a Addr) plus(offset uintptr) Addr { return Addr{unsafe.Add(a.p, offset)} }

// distance returns how far inner lies past a.
func (a Addr) distance(inner Addr) uintptr { return uintptr(inner.p) - uintptr(a.p) }

// pointer returns a as a pointer to a value of type t.
func (a Addr) pointer(t reflect.Type) reflect.Value { return reflect.NewAt(t, a.p) }

// words returns the two words of an interface value: its type and its data.
func words(value *any) *[2]unsafe.Pointer { return (*[2]unsafe.Pointer)(unsafe.Pointer(value)) }

// withTypeOf returns a as a pointer of the same type as like, which must be one.
func (a Addr) withTypeOf(like any) any {
	words(&like)[1] = a.p
	return like
}

// Around returns the object whose resource base or node is at root. I is an
// interface type, and like a pointer to an object of the class.
func Around[I any](like I, c *Class, root Addr) I {
	(*[2]unsafe.Pointer)(unsafe.Pointer(&like))[1] = unsafe.Add(root.p, -int(c.headerAt))
	return like
}

// addrIn returns the pointer that an interface value holds.
func addrIn(pointer any) Addr { return Addr{words(&pointer)[1]} }

func sameType(a, b any) bool { return words(&a)[0] == words(&b)[0] }

// target returns where a pointer, a slice or a map points.
func target(v reflect.Value) Addr { return Addr{v.UnsafePointer()} }

// bytes returns the memory of a value that holds no pointers.
func (a Addr) bytes(size uintptr) []byte { return unsafe.Slice((*byte)(a.p), size) }

// items returns the first element and the length of the slice at a.
func (a Addr) items() (Addr, int) {
	slice := *As[[]byte](a)
	return Addr{unsafe.Pointer(unsafe.SliceData(slice))}, len(slice)
}

// funcAs returns a function as one whose parameters have the same layout: an
// Addr for a pointer, and for a named type the type beneath it.
func funcAs[F any](function reflect.Value) F {
	code := addrIn(function.Interface())
	return *As[F](AddrOf(&code))
}
