package main

import (
	"math"
	"slices"
)

// A point is in pixels from the sprite's centre, y down.
type point struct{ x, y float64 }

func (p point) minus(q point) point { return point{p.x - q.x, p.y - q.y} }
func (p point) dot(q point) float64 { return p.x*q.x + p.y*q.y }
func (p point) length() float64     { return math.Hypot(p.x, p.y) }

// A shape gives the distance from a point to its edge, negative inside.
type shape func(point) float64

func circle(x, y, radius float64) shape {
	return func(p point) float64 { return p.minus(point{x, y}).length() - radius }
}

// line joins the points with round-ended strokes.
func line(width float64, points ...point) shape {
	return func(p point) float64 {
		nearest := math.Inf(1)
		for i := range len(points) - 1 {
			along, to := points[i+1].minus(points[i]), p.minus(points[i])
			t := clamp01(to.dot(along) / along.dot(along))
			nearest = min(nearest, to.minus(point{along.x * t, along.y * t}).length())
		}
		return nearest - width/2
	}
}

// polygon closes the corners, of which no two neighbours may coincide.
func polygon(corners ...point) shape {
	loop := slices.Concat(corners, corners[:1])
	edge := line(0, loop...)
	return func(p point) float64 {
		distance := edge(p)
		for i := range corners {
			a, b := loop[i], loop[i+1]
			if (a.y > p.y) != (b.y > p.y) && p.x < a.x+(p.y-a.y)/(b.y-a.y)*(b.x-a.x) {
				distance = -distance
			}
		}
		return distance
	}
}

// symmetric returns the polygon of half and its reflection in the x axis.
func symmetric(half ...point) shape {
	corners := slices.Clone(half)
	for _, p := range slices.Backward(half) {
		if p.y != 0 {
			corners = append(corners, point{p.x, -p.y})
		}
	}
	return polygon(corners...)
}

func union(shapes ...shape) shape {
	return func(p point) float64 {
		nearest := math.Inf(1)
		for _, s := range shapes {
			nearest = min(nearest, s(p))
		}
		return nearest
	}
}

// paired returns s and its reflection in the x axis.
func (s shape) paired() shape {
	return func(p point) float64 { return min(s(p), s(point{p.x, -p.y})) }
}

// turned rotates s clockwise about the sprite's centre.
func (s shape) turned(degrees float64) shape {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return func(p point) float64 { return s(point{p.x*cos + p.y*sin, p.y*cos - p.x*sin}) }
}

func (s shape) moved(x, y float64) shape {
	return func(p point) float64 { return s(p.minus(point{x, y})) }
}

func (s shape) grown(by float64) shape {
	return func(p point) float64 { return s(p) - by }
}

// outline returns a stroke centred on the edge of s.
func (s shape) outline(width float64) shape {
	return func(p point) float64 { return math.Abs(s(p)) - width/2 }
}

func clamp01(v float64) float64 { return min(max(v, 0), 1) }

// smoothstep eases from 0 at v <= 0 to 1 at v >= 1.
func smoothstep(v float64) float64 {
	v = clamp01(v)
	return v * v * (3 - 2*v)
}
