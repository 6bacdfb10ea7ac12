{{ fail ".helmignore hides this file" }}
