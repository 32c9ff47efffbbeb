// Package class is the table of properties that nodes, resources and value
// classes share. Reflection runs when a class is built; decoding, encoding,
// comparing and copying then work on addresses.
package class
